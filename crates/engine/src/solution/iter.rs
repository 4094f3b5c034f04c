//! The moves of a solution, one at a time.

use std::collections::HashMap;
use std::ops::Range;

use super::cursor::Cursor;
use super::plan::{Leg, Part};
use crate::Move;

/// A leg of this many disks is unfolded once and then reused. It has at most 3^8 moves.
const BLOCK_DISKS: u32 = 8;
/// Past this many stored moves the store starts again. Three pegs never get there.
const STORED_MOVES: usize = 1 << 17;

/// An iterator over the moves of a [`Solution`](crate::Solution).
///
/// It hands out moves from blocks that it reuses, so it allocates nothing per move, and it uses no big integers.
#[derive(Clone, Debug)]
pub struct Moves {
    cursor: Cursor,
    /// Slot 0 holds the latest single move, and the blocks follow it.
    store: Vec<Move>,
    blocks: HashMap<Leg, Range<usize>>,
    ready: Range<usize>,
}

impl Moves {
    pub(super) fn new(cursor: Cursor) -> Moves {
        let store = vec![Move { disk: 1, from: crate::Peg::A, to: crate::Peg::B }];
        Moves { cursor, store, blocks: HashMap::new(), ready: 0..0 }
    }

    /// Some of the moves that come next, and none only at the end.
    #[inline]
    pub(crate) fn peek_block(&mut self) -> &[Move] {
        while self.ready.is_empty() && self.refill() {}
        &self.store[self.ready.clone()]
    }

    /// Passes over moves that [`Moves::peek_block`] has shown.
    #[inline]
    pub(crate) fn consume(&mut self, moves: usize) {
        self.ready.start += moves;
    }

    fn refill(&mut self) -> bool {
        if self.store.len() > STORED_MOVES {
            self.store.truncate(1);
            self.blocks.clear();
        }
        self.ready = match self.cursor.next(|leg| leg.disks <= BLOCK_DISKS) {
            None => 0..0,
            Some(Part::Move(step)) => {
                self.store[0] = step;
                0..1
            }
            Some(Part::Leg(leg)) => {
                let block = self.blocks.entry(leg).or_insert_with(|| {
                    let start = self.store.len();
                    self.cursor.solution().plan().unfold(&leg, &mut self.store);
                    start..self.store.len()
                });
                block.clone()
            }
        };
        self.ready != (0..0)
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let step = *self.peek_block().first()?;
        self.consume(1);
        Some(step)
    }
}

impl std::iter::FusedIterator for Moves {}
