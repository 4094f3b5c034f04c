//! The text of short transfers, rendered once and kept.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::block::{Renderer, TextBlock};
use super::relabel::Relabeller;
use crate::answer::solution::plan::Leg;

/// The most text in a block. All of a solution's blocks should stay in the processor's cache.
const BLOCK_BYTES: usize = 256 << 10;
/// The memory for blocks that are kept to the end, and for those that come later and are dropped in
/// turn.
const LASTING_BYTES: usize = 14 << 20;
const PASSING_BYTES: usize = 4 << 20;
/// No transfer of more disks than these fits a block, on three pegs and on any number.
const THREE_PEG_BLOCK_DISKS: u32 = 16;
const BLOCK_DISKS: u32 = 4096;

/// The blocks of one solution in one format.
pub(super) struct TextBlocks<'a> {
    renderer: Renderer<'a>,
    most_moves: u128,
    /// The lengths of transfers, by [`TextBlocks::length`]'s key.
    lengths: HashMap<(u32, usize, usize), u128>,
    lasting: HashMap<Leg, TextBlock>,
    passing: HashMap<Leg, TextBlock>,
    relabeller: Option<Relabeller<'a>>,
    lasting_bytes: usize,
    passing_bytes: usize,
}

impl<'a> TextBlocks<'a> {
    pub fn new(renderer: Renderer<'a>) -> TextBlocks<'a> {
        let format = renderer.format;
        let widest_number = renderer.step.len().max(2);
        let widest_peg = format.pegs.iter().map(String::len).max().unwrap_or(0);
        // On more pegs, there are many more kinds of block.
        let bytes = if format.pegs.len() == 3 {
            BLOCK_BYTES
        } else {
            BLOCK_BYTES / 2
        };
        TextBlocks {
            renderer,
            most_moves: (bytes / format.move_bytes(widest_number, widest_peg).max(4)) as u128,
            lengths: HashMap::new(),
            lasting: HashMap::new(),
            passing: HashMap::new(),
            relabeller: Relabeller::new(renderer),
            lasting_bytes: 0,
            passing_bytes: 0,
        }
    }

    /// Whether a leg can be one block, with `wanted` moves still to be written.
    pub fn fits(&mut self, leg: &Leg, wanted: u128) -> bool {
        let most_disks = if leg.peg_count() == 3 {
            THREE_PEG_BLOCK_DISKS
        } else {
            BLOCK_DISKS
        };
        leg.disks <= most_disks
            && leg.towers().is_some()
            && self.length(leg) <= self.most_moves.min(wanted)
    }

    fn length(&mut self, transfer: &Leg) -> u128 {
        // On more than three pegs the rules are classic, so it does not matter which pegs a
        // transfer joins.
        let pair = if self.renderer.solution.end().pegs() == 3 {
            transfer.pair_index()
        } else {
            0
        };
        let key = (transfer.disks, transfer.peg_count(), pair);
        *self.lengths.entry(key).or_insert_with(|| {
            let length = self.renderer.solution.transfer_lengths()(transfer);
            length.try_into().unwrap_or(u128::MAX)
        })
    }

    pub fn get(&mut self, leg: Leg) -> &mut TextBlock {
        // A pattern is relabelled in place only if no block still shares its text.
        let most_passing = if self.relabeller.is_some() {
            0
        } else {
            PASSING_BYTES
        };
        if self.passing_bytes > most_passing {
            self.passing.clear();
            self.passing_bytes = 0;
        }
        let room = match self.lasting.entry(leg) {
            Entry::Occupied(kept) => return kept.into_mut(),
            Entry::Vacant(room) => room,
        };
        let passing_room = match self.passing.entry(leg) {
            Entry::Occupied(kept) => return kept.into_mut(),
            Entry::Vacant(room) => room,
        };
        let mut block = match &mut self.relabeller {
            Some(relabeller) => relabeller.block(&leg),
            None => self.renderer.render(&self.renderer.moves(&leg)).0,
        };
        block.is_lasting = self.lasting_bytes + block.bytes() <= LASTING_BYTES;
        if block.is_lasting {
            self.lasting_bytes += block.bytes();
            room.insert(block)
        } else {
            self.passing_bytes += block.bytes();
            passing_room.insert(block)
        }
    }
}
