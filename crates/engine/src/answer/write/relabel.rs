//! Blocks on four or more pegs, made by writing other disks and pegs over a block that has been
//! rendered already.
//!
//! With many pegs few transfers come again exactly. But `disks 2004..2006 from A to H` and `disks
//! 3007..3009 from C to B` are the same text, apart from the last four digits of each disk and the
//! names of the pegs. That takes names of equal width.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::block::{Column, Renderer, TextBlock};
use super::step_number::{FOUR_DIGITS, LAP};
use crate::answer::solution::plan::{End, Leg};
use crate::model::parse::template::Slot;
use crate::model::peg::Peg;

/// Past this many bytes, what is kept is dropped.
const KEPT_BYTES: usize = 8 << 20;

/// A block to write over.
struct Pattern {
    block: TextBlock,
    columns: Vec<(Slot, Column)>,
    /// The disk of each move, counted from 0 at the leg's smallest.
    disks: Vec<u16>,
    /// The disks that are parked beside those that its text shows now.
    shown_parked: u32,
}

pub(super) struct Relabeller<'a> {
    renderer: Renderer<'a>,
    /// By [`parked_in_pattern`], the number of disks, and the number of pegs.
    patterns: HashMap<(u32, u32, usize), Pattern>,
    /// The source and the target of each move, by the leg [`on_first_pegs`].
    routes: HashMap<Leg, Vec<[u8; 2]>>,
    kept_bytes: usize,
}

impl<'a> Relabeller<'a> {
    /// There is none unless it would help, and the names are of one width.
    pub fn new(renderer: Renderer<'a>) -> Option<Relabeller<'a>> {
        let names = &renderer.format.pegs;
        let fits = names.len() > 3 && names.iter().all(|name| name.len() == names[0].len());
        fits.then(|| Relabeller {
            renderer,
            patterns: HashMap::new(),
            routes: HashMap::new(),
            kept_bytes: 0,
        })
    }

    pub fn block(&mut self, leg: &Leg) -> TextBlock {
        if self.kept_bytes > KEPT_BYTES {
            self.patterns.clear();
            self.routes.clear();
            self.kept_bytes = 0;
        }
        let renderer = self.renderer;
        let parked = parked_in_pattern(leg);
        let key = (parked, leg.disks, leg.peg_count());
        let pattern = self.patterns.entry(key).or_insert_with(|| {
            let moves = renderer.moves(&Leg { parked, ..*leg });
            let (block, columns) = renderer.render(&moves);
            let disks = moves.iter().map(|made| (made.disk - parked - 1) as u16);
            self.kept_bytes += block.bytes() + moves.len() * (4 * columns.len() + 2);
            Pattern {
                block,
                columns,
                disks: disks.collect(),
                shown_parked: parked,
            }
        });
        let route = self
            .routes
            .entry(on_first_pegs(leg))
            .or_insert_with_key(|leg| {
                let moves = renderer.moves(leg);
                self.kept_bytes += 2 * (moves.len() + size_of::<Leg>());
                moves.iter().map(|made| [made.from.0, made.to.0]).collect()
            });

        let all_names = renderer.format.pegs.iter().enumerate();
        let in_use = all_names.filter(|(peg, _)| leg.pegs >> peg & 1 == 1);
        let names: Vec<u8> = in_use.flat_map(|(_, name)| name.bytes()).collect();
        let width = renderer.format.pegs[0].len();
        let has_other_disks = mem::replace(&mut pattern.shown_parked, leg.parked) != leg.parked;
        let text = Arc::make_mut(&mut pattern.block.text);
        for (slot, ends) in &pattern.columns {
            let sources = route.iter().map(|&[from, _]| from);
            let targets = route.iter().map(|&[_, to]| to);
            match slot {
                Slot::From => write_over(text, ends, &names, width, sources),
                Slot::To => write_over(text, ends, &names, width, targets),
                _ if !has_other_disks => {}
                _ => {
                    let digits = FOUR_DIGITS[(leg.parked as usize + 1) % LAP..].as_flattened();
                    write_over(text, ends, digits, 4, pattern.disks.iter().copied());
                }
            }
        }
        pattern.block.clone()
    }
}

/// The fewest disks that can be parked beside a leg if its own disks are to keep their widths, and
/// all but their last four digits.
fn parked_in_pattern(leg: &Leg) -> u32 {
    let lap = LAP as u32;
    let lowest = ((leg.parked + 1) / lap * lap).max(1000);
    let are_alike = leg.parked + 1 >= lowest && (leg.parked + leg.disks) / lap == lowest / lap;
    if are_alike { lowest - 1 } else { leg.parked }
}

/// The same transfer with no disks parked, and with its pegs numbered from 0 in the same order.
fn on_first_pegs(leg: &Leg) -> Leg {
    let (from, to) = leg.towers().expect("a block is a transfer");
    let renumber = |peg: Peg| End::Tower(Peg((leg.pegs % (1 << peg.0)).count_ones() as u8));
    Leg {
        disks: leg.disks,
        parked: 0,
        from: renumber(from),
        to: renumber(to),
        pegs: (1 << leg.peg_count()) - 1,
    }
}

/// Writes a word of a table before each end. The words have one width, and `choices` picks them.
fn write_over(
    text: &mut [u8],
    ends: &[u32],
    table: &[u8],
    width: usize,
    choices: impl Iterator<Item = impl Into<usize>>,
) {
    let places = ends.iter().map(|&end| end as usize - width);
    let words = places.zip(choices.map(Into::into));
    // A copy of a fixed size needs no call to `memcpy`.
    match width {
        1 => words.for_each(|(place, choice)| text[place] = table[choice]),
        4 => {
            let (table, _) = table.as_chunks::<4>();
            words
                .for_each(|(place, choice)| text[place..place + 4].copy_from_slice(&table[choice]));
        }
        _ => words.for_each(|(place, choice)| {
            text[place..][..width].copy_from_slice(&table[choice * width..][..width]);
        }),
    }
}
