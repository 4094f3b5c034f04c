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
}

impl Stencils {
    pub fn new() -> Stencils {
        Stencils { known: Vec::new(), pegs: [UNKNOWN; 256] }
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

    /// Hands `take` each move from `at` on that fits a stencil, with its span. Returns where that ends, or the error
    /// with which `take` stopped it.
    #[inline]
    pub fn read<E>(
        &mut self,
        text: &[u8],
        mut at: usize,
        mut take: impl FnMut(Written, Range<usize>) -> Result<(), E>,
    ) -> Result<usize, E> {
        let mut next = 0;
        while let Some(stencil) = self.known.get(next) {
            let end = match stencil.length.div_ceil(8) {
                1 => stencil.run::<1, E>(&self.pegs, text, at, &mut take),
                2..=4 => stencil.run::<4, E>(&self.pegs, text, at, &mut take),
                _ => stencil.run::<{ WIDEST / 8 }, E>(&self.pegs, text, at, &mut take),
            }?;
            if end > at {
                self.known.swap(next, next / 2);
            }
            (next, at) = (if end > at { 0 } else { next + 1 }, end);
        }
        Ok(at)
    }
}

impl Stencil {
    #[inline(always)]
    fn run<const WORDS: usize, E>(
        &self,
        pegs: &[u8; 256],
        text: &[u8],
        mut at: usize,
        take: &mut impl FnMut(Written, Range<usize>) -> Result<(), E>,
    ) -> Result<usize, E> {
        while let Some(bytes) = text.get(at..).and_then(<[u8]>::first_chunk::<WIDEST>) {
            let word = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
            let wrong = (0..WORDS).fold(0, |wrong, index| wrong | (word(index) & self.mask[index] ^ self.bytes[index]));
            let peg = |side: usize| {
                self.pegs[side].map_or_else(|peg| peg.0, |at| pegs[usize::from(bytes[usize::from(at) % WIDEST])])
            };
            let (from, to) = (peg(0), peg(1));
            if wrong != 0 || from == UNKNOWN || to == UNKNOWN {
                break;
            }
            let number = |span: &Range<usize>| {
                span.clone().try_fold(0u32, |number, at| {
                    let digit = bytes[at % WIDEST].wrapping_sub(b'0');
                    (digit < 10).then(|| number.wrapping_mul(10).wrapping_add(digit.into()))
                })
            };
            let Some((disk, _)) = number(&self.disk).zip(number(&self.step)) else { break };
            let disk = (!self.disk.is_empty()).then_some(disk);
            take(Written::new(disk, Peg(from), Peg(to)), at + self.span.start..at + self.span.end)?;
            at += self.length;
        }
        Ok(at)
    }
}
