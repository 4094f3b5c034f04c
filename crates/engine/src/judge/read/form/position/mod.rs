//! Finds the positions in a text and sets them aside, so that no move is read from one.
//!
//! ```text
//! A: [3, 2]  B: []  C: [1]       3,2//1       | 3 2        | | |
//!                                             |            2 | |
//!                                             | 1          3 | 1
//! ```
//!
//! A position is a stack for each peg, in which every disk appears once. Brackets or the pegs'
//! names show a wrong one for what it is. Numbers with neither could as well be moves, and count
//! only in a text that shows a tower in the same layout.

mod rows;

use std::ops::Range;

use super::token::{self, numbers};
use super::{Cue, Kind, SIGN, Sense, Token, Tokens, VALUE, Value};
use crate::answer::puzzle::Puzzle;
use rows::Row;

/// How a text lays out its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each stack has brackets or a label.
    Listed,
    Slashed,
    PegPerLine,
    HeightPerLine,
}

/// A position as it stands in a text.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub tokens: Range<usize>,
    /// The label of each stack, if they all have one.
    pub labels: Vec<Value>,
    pub stacks: Vec<Vec<u32>>,
    /// Whether its form alone shows that it is a position.
    pub is_sure: bool,
    /// Whether it is written as one value, whose stacks are then in the order of the pegs.
    pub is_one_value: bool,
}

/// Hides the positions, and adds the layouts that they show to those that are known.
pub fn take(tokens: &mut [Token], puzzle: &Puzzle, known: &mut Vec<Layout>) -> Vec<Drawing> {
    use Layout::{HeightPerLine, Listed, PegPerLine, Slashed};
    let mut taken = Vec::new();
    for rivals in [&[Listed][..], &[Slashed], &[PegPerLine, HeightPerLine]] {
        let settled = rivals.iter().find(|layout| known.contains(layout));
        let tried = settled.map_or(rivals, std::slice::from_ref).iter();
        let found = tried.map(|&layout| (layout, find(layout, tokens, puzzle)));
        let best = found.max_by_key(|(_, drawings)| fitness(drawings, puzzle));
        let (layout, mut drawings) = best.expect("there is a layout to try");
        if settled.is_none() {
            if drawings.iter().any(|it| it.shows_layout(puzzle.disks())) {
                known.push(layout);
            } else {
                drawings.retain(|drawing| drawing.is_sure);
            }
        }
        for drawing in &drawings {
            token::hide(&mut tokens[drawing.tokens.clone()]);
        }
        taken.append(&mut drawings);
    }
    taken
}

fn find(layout: Layout, tokens: &[Token], puzzle: &Puzzle) -> Vec<Drawing> {
    match layout {
        Layout::Listed => of_rows(&rows::listed(tokens), tokens, puzzle),
        Layout::PegPerLine => of_rows(&rows::bare(tokens), tokens, puzzle),
        Layout::Slashed => slashed(tokens, puzzle),
        Layout::HeightPerLine => heights(tokens, puzzle),
    }
}

/// A square of numbers reads both ways. The right way has stacks in order, and shows the start.
fn fitness(drawings: &[Drawing], puzzle: &Puzzle) -> (usize, bool) {
    let is_right = |it: &&Drawing| it.has_each_disk(puzzle.disks()) && it.is_stacked();
    let right: Vec<&Drawing> = drawings.iter().filter(is_right).collect();
    let has_tower = right.iter().any(|it| it.shows_layout(puzzle.disks()));
    let opens_well = right.first().is_some_and(|first| {
        let heights = first.stacks.iter().map(Vec::len);
        heights.eq(puzzle.start().stacks().iter().map(Vec::len))
    });
    (if has_tower { right.len() } else { 0 }, opens_well)
}

impl Drawing {
    /// Zeros that pad a stack to its full height are dropped.
    pub fn new(tokens: Range<usize>, mut stacks: Vec<Vec<u32>>, disks: u32) -> Drawing {
        let has_disk_zero = stacks.iter().map(Vec::len).sum::<usize>() == disks as usize;
        for stack in stacks.iter_mut().filter(|_| !has_disk_zero) {
            if stack.len() >= disks as usize || stack == &[0] {
                stack.retain(|&disk| disk != 0);
            }
        }
        Drawing {
            tokens,
            stacks,
            ..Drawing::default()
        }
    }

    pub fn sorted_disks(&self) -> Vec<u32> {
        let mut disks = self.stacks.concat();
        disks.sort_unstable();
        disks
    }

    fn has_each_disk(&self, disks: u32) -> bool {
        self.sorted_disks().into_iter().eq(1..=disks)
    }

    fn has_empty_peg(&self) -> bool {
        self.stacks.iter().any(Vec::is_empty)
    }

    /// Whether the disks of each stack are in order, one way or the other.
    fn is_stacked(&self) -> bool {
        let mut stacks = self.stacks.iter();
        stacks.all(|it| it.is_sorted_by(|a, b| a < b) || it.is_sorted_by(|a, b| a > b))
    }

    /// Whether all the disks stand in one stack, whatever their numbers are.
    pub fn is_tower(&self, disks: u32) -> bool {
        let heights = self.stacks.iter().map(Vec::len);
        heights.filter(|&height| height > 0).eq([disks as usize]) && self.is_stacked()
    }

    /// Whether it is unlike any moves: it has an empty peg, and a stack.
    fn shows_layout(&self, disks: u32) -> bool {
        let has_stack = self.stacks.iter().any(|stack| stack.len() > 1) || disks == 1;
        (self.has_each_disk(disks) && self.has_empty_peg() && has_stack)
            || (disks > 2 && self.is_tower(disks))
    }

    /// Whether it is more like a position, right or wrong, than like moves in a row.
    fn is_plausible(&self, disks: u32) -> bool {
        let count: usize = self.stacks.iter().map(Vec::len).sum();
        let first = self.stacks[0].len();
        let is_square = first > 1 && self.stacks.iter().all(|stack| stack.len() == first);
        let is_near = count == disks as usize || (count <= disks as usize + 2 && self.is_stacked());
        let is_small = is_near && !is_square;
        let has_disks = count > 0 || self.is_one_value;
        has_disks && (self.has_empty_peg() || is_small || self.has_each_disk(disks))
    }
}

/// The positions that rows make, one for each peg. A right one comes before a wrong one.
fn of_rows(rows: &[Row], tokens: &[Token], puzzle: &Puzzle) -> Vec<Drawing> {
    let (pegs, disks) = (puzzle.pegs(), puzzle.disks());
    let drawing_at = |at: usize| join(rows.get(at..at + pegs)?, tokens, disks);
    let is_right = |at| drawing_at(at).is_some_and(|it: Drawing| it.has_each_disk(disks));
    let mut drawings = Vec::new();
    let mut at = 0;
    while at + pegs <= rows.len() {
        match drawing_at(at) {
            Some(drawing) if drawing.has_each_disk(disks) || !(at + 1..at + pegs).any(is_right) => {
                drawings.push(drawing);
                at += pegs;
            }
            _ => at += 1,
        }
    }
    drawings
}

fn join(rows: &[Row], tokens: &[Token], disks: u32) -> Option<Drawing> {
    let count: usize = rows.iter().map(|row| row.count).sum();
    // Rows that are all alike in length, and have a disk too many or too few, are moves.
    let is_like_first = |row: &Row| row.disks.len() == rows[0].disks.len() && row.count > 1;
    let could_be = match rows.iter().all(is_like_first) {
        true => count == disks as usize,
        false => count <= disks as usize + 2 || rows.iter().any(|row| row.count == 0),
    };
    if !could_be || !rows.is_sorted_by(|row, next| row.leads_to(next, tokens)) {
        return None;
    }
    let labels: Option<Vec<Token>> = rows.iter().map(|row| Some(tokens[row.label?])).collect();
    let start = labels
        .as_ref()
        .map_or(rows[0].disks.start, |_| rows[0].start);
    let labels = labels.unwrap_or_default();
    let end = rows[rows.len() - 1].disks.end;
    let stacks = rows.iter().map(|row| numbers(&tokens[row.disks.clone()]));
    let mut drawing = Drawing::new(start..end, stacks.collect(), disks);
    for label in &labels {
        let name = match label.kind {
            Kind::Number => label.key(),
            _ => (Kind::Name, label.value),
        };
        if drawing.labels.contains(&name) || label.is(Kind::Word) != labels[0].is(Kind::Word) {
            return None;
        }
        drawing.labels.push(name);
    }
    drawing.is_sure = rows.iter().all(|row| row.is_sure);
    drawing.is_one_value = tokens[..start].has_last(Kind::Open);
    // Zeros in rows on their own lines may as well be heights.
    let is_padded = drawing.sorted_disks().len() < tokens[start..end].count(Kind::Number);
    let is_grid = is_padded && tokens[start..end].has(Kind::Break) && rows[0].is_listed;
    let needs_labels = is_grid || rows.iter().any(|row| row.needs_label);
    (drawing.is_plausible(disks) && !(needs_labels && labels.is_empty())).then_some(drawing)
}

/// `3,2//1`, or `3 2 | | 1`.
fn slashed(tokens: &[Token], puzzle: &Puzzle) -> Vec<Drawing> {
    let (pegs, disks) = (puzzle.pegs(), puzzle.disks());
    let mut drawings = Vec::new();
    let mut end = 0;
    for stretch in tokens.split(|token| token.kind != Kind::Number && !token.is("/|,-_")) {
        let mut range = end..end + stretch.len();
        end = range.end + 1;
        if stretch.len() < pegs {
            continue;
        }
        let parts = |range: &Range<usize>| tokens[range.clone()].split(|token| token.is("/|"));
        if parts(&range).count() == pegs + 2 && stretch[0].is("|") && stretch.has_last("|") {
            range = range.start + 1..range.end - 1;
        }
        if parts(&range).count() != pegs {
            continue;
        }
        // A move's numbers may run into the first stack.
        let mut surplus = stretch.count(Kind::Number).saturating_sub(disks as usize);
        while tokens[range.start].is(Kind::Number) && surplus > 0 && stretch.has("/") {
            range.start += 1 + usize::from(tokens[range.start + 1].is(","));
            surplus -= 1;
        }
        let mut drawing = Drawing::new(range.clone(), parts(&range).map(numbers).collect(), disks);
        drawing.is_one_value = stretch.has(VALUE);
        drawing.is_sure = !stretch.has("|") && drawing.stacks.iter().any(|it| it.len() != 1);
        drawings.extend(Some(drawing).filter(|drawing| drawing.is_plausible(disks)));
    }
    drawings
}

/// Lines with a place for each peg, from the top down, until every disk has been seen.
fn heights(tokens: &[Token], puzzle: &Puzzle) -> Vec<Drawing> {
    let (pegs, disks) = (puzzle.pegs(), puzzle.disks());
    let mut drawings = Vec::new();
    let mut stacks = vec![Vec::new(); pegs];
    let mut whole = 0..0;
    for row in rows::bare(tokens) {
        let Some(places) = rows::places(&tokens[row.disks.clone()], pegs) else {
            continue;
        };
        if whole.is_empty() || whole.end + 2 < row.disks.start {
            stacks.fill(Vec::new());
            whole.start = row.disks.start;
        }
        whole.end = row.disks.end;
        for (stack, disk) in stacks.iter_mut().zip(places).filter(|it| it.1 > 0) {
            stack.insert(0, disk);
        }
        if stacks.iter().map(Vec::len).sum::<usize>() >= disks as usize {
            let drawing = Drawing::new(std::mem::take(&mut whole), stacks.clone(), disks);
            drawings.extend(Some(drawing).filter(|it| it.is_plausible(disks)));
        }
    }
    drawings
}

#[cfg(test)]
mod tests {
    use crate::judge::read::form::tests::survey;

    #[test]
    fn each_layout_gives_the_same_stacks() {
        for text in [
            "state: [[3, 2], [], [1]]",
            "A -> C: A: 3 2; B: empty; C: 1",
            "Peg 1: 3 2 0\nPeg 2: 0 0 0\nPeg 3: 1 0 0",
            "1 3 3,2//1",
            "| 3 2\n|\n| 1",
            "| | |\n2 | |\n3 | 1",
        ] {
            let found = survey(text).drawings;
            assert_eq!(found.len(), 1, "{text}");
            assert_eq!(found[0].stacks, [vec![3, 2], vec![], vec![1]], "{text}");
        }
    }

    #[test]
    fn moves_are_no_position() {
        for text in [
            "[[1,0,2],[2,0,1],[1,2,1]]",
            "1 2 3\n2 1 2",
            "disk: 1\nfrom: 2\nto: 3",
            "2026/3/1",
        ] {
            assert!(survey(text).drawings.is_empty(), "{text}");
        }
    }
}
