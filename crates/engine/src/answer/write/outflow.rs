//! The bytes on their way to a sink, with step numbers and positions filled in.

use std::io;
use std::sync::Arc;

use super::block::TextBlock;
use super::position_text::PositionText;
use super::step_number::StepNumber;
use super::{Format, Sink, Window};
use crate::answer::solution::Solution;
use crate::model::moves::Move;
use crate::model::parse::template::{Piece, Slot};

/// Text that is not a lasting block is gathered into writes of this size.
const BUFFER_BYTES: usize = 64 << 10;
/// A smaller block is cheaper to copy than to hand over.
const SHARED_BYTES: usize = 16 << 10;

/// The output so far.
pub(super) struct Outflow<'a> {
    format: &'a Format,
    sink: &'a mut dyn Sink,
    buffer: Vec<u8>,
    /// The number of the next move, if the format shows it.
    number: Option<StepNumber>,
    /// The position before the next move, if the format shows it.
    position: Option<PositionText>,
    has_begun: bool,
    /// The moves still to write. No run lasts for 2^128 of them.
    pub left: u128,
    /// What `left` was when the sink last heard of progress.
    reported: u128,
}

impl<'a> Outflow<'a> {
    pub fn new(
        solution: &Solution,
        format: &'a Format,
        window: &Window,
        sink: &'a mut dyn Sink,
    ) -> Outflow<'a> {
        let left = u128::try_from(window.length(solution.length())).unwrap_or(u128::MAX);
        let is_numbered = format.pieces.contains(&Piece::Slot(Slot::Step));
        let mut position = None;
        if format.needs_position()
            && let Ok(step) = solution.at(window.skip.clone())
        {
            position.insert(PositionText::default()).set(&step.position);
        }
        Outflow {
            format,
            sink,
            buffer: format.opening.clone().into_bytes(),
            number: is_numbered.then(|| StepNumber::new(&(&window.skip + 1u8))),
            position,
            has_begun: false,
            left,
            reported: left,
        }
    }

    /// The next step number as text, if the format shows it, and how many of the moves that are left
    /// have numbers that can be stamped over that text.
    pub fn stretch(&self) -> (Vec<u8>, u128) {
        let mut text = Vec::new();
        let Some(number) = &self.number else {
            return (text, self.left);
        };
        number.write(&mut text);
        (text, self.left.min(number.alike() as u128))
    }

    /// Whether a block may come next. The first move has no separator before it.
    pub fn takes_blocks(&self) -> bool {
        self.has_begun && self.number.as_ref().is_none_or(StepNumber::can_stamp)
    }

    #[inline]
    pub fn write_move(&mut self, made: Move) -> io::Result<()> {
        if self.has_begun {
            self.buffer
                .extend_from_slice(self.format.separator.as_bytes());
        }
        self.has_begun = true;
        if let Some(position) = &mut self.position {
            position.play(made);
        }
        for piece in &self.format.pieces {
            self.format.spell(piece, made, &mut self.buffer, |text| {
                match (piece, &self.position, &self.number) {
                    (Piece::Position, Some(position), _) => position.write(text),
                    (Piece::Heights, Some(position), _) => position.write_heights(text),
                    (Piece::Onto, Some(position), _) => position.write_beneath_top(made.to, text),
                    (.., Some(number)) => number.write(text),
                    _ => unreachable!("what the format shows is kept"),
                }
            });
        }
        self.count(1);
        self.drain(BUFFER_BYTES)
    }

    pub fn write_block(&mut self, block: &mut TextBlock) -> io::Result<()> {
        if let Some(number) = &self.number {
            for column in &block.steps {
                number.stamp(Arc::make_mut(&mut block.text), column);
            }
        }
        self.count(block.moves);
        if block.text.len() < SHARED_BYTES {
            self.buffer.extend_from_slice(&block.text);
            return self.drain(BUFFER_BYTES);
        }
        self.drain(0)?;
        if block.is_lasting && self.number.is_none() {
            return self.sink.write_block(&block.text);
        }
        self.sink.write_all(&block.text)
    }

    fn count(&mut self, moves: usize) {
        self.left -= moves as u128;
        if let Some(number) = &mut self.number {
            number.advance(moves);
        }
    }

    /// Sends the buffer on, if it holds more than `threshold` bytes.
    #[inline]
    fn drain(&mut self, threshold: usize) -> io::Result<()> {
        if self.buffer.len() > threshold {
            self.sink.write_all(&self.buffer)?;
            self.buffer.clear();
            self.sink.advance((self.reported - self.left) as u64);
            self.reported = self.left;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.buffer
            .extend_from_slice(self.format.closing.as_bytes());
        self.drain(0)?;
        self.sink.flush()
    }
}
