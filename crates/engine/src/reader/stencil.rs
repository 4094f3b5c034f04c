//! The fast path. A move that was read the slow way leaves a stencil: its bytes, with holes where the values go.
//! Text that fits a stencil is read with a few comparisons of whole words.

use std::ops::Range;

use super::shape::Found;
use crate::Peg;
use crate::check::Written;
use crate::notation::template::Slot;

const MOST_STENCILS: usize = 48;
/// Every stencil is tried against this many bytes.
const WIDEST: usize = 128;
const BATCH: usize = 512;
const UNKNOWN: u8 = 0xfe;

#[derive(Clone, PartialEq)]
struct Stencil {
    length: usize,
    bytes: [u64; WIDEST / 8],
    mask: [u64; WIDEST / 8],
    /// For the source and the target: where its one byte lies, or the peg itself if it is among the constants.
    pegs: [Result<u8, Peg>; 2],
    disk: Range<usize>,
    step: Range<usize>,
    /// Where the move lies among the bytes.
    span: Range<usize>,
}

pub(super) struct Stencils {
    /// The latest to fit comes first.
    known: Vec<Stencil>,
    /// The peg that each byte has been seen to name.
    pegs: [u8; 256],
    batch: Vec<Written>,
}

impl Stencils {
    pub fn new() -> Stencils {
        Stencils { known: Vec::new(), pegs: [UNKNOWN; 256], batch: vec![Written::new(None, Peg::A, Peg::A); BATCH] }
    }

    /// Learns from a move that takes up `whole`, up to where the next one may begin.
    pub fn learn(&mut self, text: &[u8], whole: Range<usize>, found: &Found) {
        let (bytes, Written { from, to, .. }) = (&text[whole.clone()], found.written);
        if bytes.len() > WIDEST || bytes.last().is_none_or(|last| last.is_ascii_alphanumeric() || *last == b'\r') {
            return;
        }
        let local = |span: &Range<usize>| span.start - whole.start..span.end - whole.start;
        let (mut padded, mut mask) = ([0; WIDEST], [0; WIDEST]);
        mask[..bytes.len()].fill(0xff);
        let (mut pegs, mut disk, mut step) = ([Err(from), Err(to)], 0..0, 0..0);
        for (slot, span) in &found.slots {
            let (span, side) = (local(span), usize::from(*slot == Slot::To));
            let touches = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
            let is_plain = bytes[span.clone()].iter().all(u8::is_ascii_digit) && !touches(span.end);
            let once = found.slots.iter().filter(|(other, _)| other == slot).count() == 1;
            match slot {
                Slot::Disk if once && is_plain && span.len() < 10 => disk = span.clone(),
                Slot::Step if once && is_plain => step = span.clone(),
                Slot::Disk | Slot::Step => return,
                _ if once && span.len() == 1 && !touches(span.end) && !touches(span.start.wrapping_sub(1)) => {
                    self.pegs[usize::from(bytes[span.start])] = [from, to][side].0;
                    pegs[side] = Ok(span.start as u8);
                }
                _ => continue,
            }
            mask[span].fill(0);
        }
        bytes.iter().zip(mask).enumerate().for_each(|(at, (byte, mask))| padded[at] = byte & mask);
        let words = |bytes: [u8; WIDEST]| std::array::from_fn(|at| u64::from_le_bytes(bytes.as_chunks().0[at]));
        let stencil = Stencil {
            length: bytes.len(),
            bytes: words(padded),
            mask: words(mask),
            pegs,
            disk,
            step,
            span: local(&found.span),
        };
        if !self.known.contains(&stencil) {
            self.known.truncate(MOST_STENCILS - 1);
            self.known.insert(0, stencil);
        }
    }

    /// Some moves from `at` on that fit one stencil, if any do.
    pub fn read(&mut self, text: &[u8], at: usize) -> Option<Run<'_>> {
        let (batch, pegs) = (&mut self.batch, &self.pegs);
        let (index, count) = self
            .known
            .iter()
            .map(|stencil| stencil.fill(pegs, &text[at..], batch))
            .enumerate()
            .find(|(_, count)| *count > 0)?;
        self.known.swap(index, index / 2);
        Some(Run { moves: &self.batch[..count], stencil: &self.known[index / 2], at })
    }
}

pub(super) struct Run<'a> {
    pub moves: &'a [Written],
    stencil: &'a Stencil,
    at: usize,
}

impl Run<'_> {
    pub fn span(&self, index: usize) -> Range<usize> {
        let start = self.at + index * self.stencil.length;
        start + self.stencil.span.start..start + self.stencil.span.end
    }

    pub fn end(&self) -> usize {
        self.at + self.moves.len() * self.stencil.length
    }
}

impl Stencil {
    /// Picks a loop that is compiled for this size of stencil, and for the common cases of its numbers.
    fn fill(&self, pegs: &[u8; 256], text: &[u8], batch: &mut [Written]) -> usize {
        let digit =
            |bytes: &[u8; WIDEST], at: usize| Some(bytes[at % WIDEST].wrapping_sub(b'0')).filter(|&digit| digit < 10);
        let number = |bytes: &[u8; WIDEST], span: &Range<usize>| {
            span.clone()
                .try_fold(0u32, |number, at| Some(number.wrapping_mul(10).wrapping_add(digit(bytes, at)?.into())))
        };
        let (disk, step) = (self.disk.clone(), self.step.clone());
        match (disk.len(), step.len()) {
            (0, 0) => self.fill_with(pegs, text, batch, |_| Some(None)),
            (1, 0) => self.fill_with(pegs, text, batch, |bytes| Some(Some(digit(bytes, disk.start)?.into()))),
            (digits, _) => self.fill_with(pegs, text, batch, |bytes| {
                number(bytes, &step).and(number(bytes, &disk)).map(|disk| (digits > 0).then_some(disk))
            }),
        }
    }

    #[inline(always)]
    fn fill_with(
        &self,
        pegs: &[u8; 256],
        text: &[u8],
        batch: &mut [Written],
        disk: impl Fn(&[u8; WIDEST]) -> Option<Option<u32>>,
    ) -> usize {
        match self.length.div_ceil(8) {
            1 => self.fill_words::<1>(pegs, text, batch, disk),
            2..=4 => self.fill_words::<4>(pegs, text, batch, disk),
            _ => self.fill_words::<{ WIDEST / 8 }>(pegs, text, batch, disk),
        }
    }

    #[inline(never)]
    fn fill_words<const WORDS: usize>(
        &self,
        pegs: &[u8; 256],
        text: &[u8],
        batch: &mut [Written],
        disk: impl Fn(&[u8; WIDEST]) -> Option<Option<u32>>,
    ) -> usize {
        let (wanted, mask, places) = (self.bytes, self.mask, self.pegs);
        let read = |bytes: &[u8; WIDEST]| {
            let word = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
            let wrong = (0..WORDS).fold(0, |wrong, index| wrong | (word(index) & mask[index] ^ wanted[index]));
            let [from, to] = places
                .map(|place| place.map_or_else(|peg| peg.0, |at| pegs[usize::from(bytes[usize::from(at) % WIDEST])]));
            (wrong == 0 && from != UNKNOWN && to != UNKNOWN).then_some(())?;
            Some(Written::new(disk(bytes)?, Peg(from), Peg(to)))
        };
        let moves = text.array_windows().step_by(self.length).map_while(read);
        batch.iter_mut().zip(moves).map(|(slot, written)| *slot = written).count()
    }
}
