//! Tables that find any step of a three-peg tower whose length fits 128 bits, four disks at a time.
//!
//! They are the walk of [`seek`](super::seek) with everything but the comparisons done in advance.
//! For three classic disks from A to C, a table says that from step 0 disk 3 is on A while the
//! others go A→B, and that from step 4 it is on C while they go B→C. So at step 6 disk 3 is on C, and
//! the others are at step 2 of B→C.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::plan::{End, Leg, Part, Plan};
use super::transfers::{self, PAIRS, pair_index};
use super::{Measure, Solution, Step};
use crate::model::moves::Move;
use crate::model::number::Count;
use crate::model::peg::Peg;
use crate::model::position::Position;
use crate::model::rules::Rules;

/// The most disks whose moves can be counted in 128 bits, under any rules.
const MOST_DISKS: usize = 128;
/// The disks in a wide group, and the most stretches that they make.
const WIDE: usize = 4;
const MOST_STRETCHES: usize = 3usize.pow(WIDE as u32);
/// A bucket is over half the shortest stretch, and that is about half the longest or more.
const BUCKETS: usize = 512;

/// A stretch of a transfer in which a group of its largest disks rests, and the smaller ones make a
/// transfer of their own. The group's disks are indexed from its smallest.
#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    places: [u8; WIDE],
    /// How often each has moved so far.
    moves: [u8; WIDE],
    /// The one that moved last.
    last: u8,
    /// The [`pair_index`] of the smaller disks' transfer.
    inner: u8,
}

/// The stretches of a group of disks, for each kind of transfer.
#[derive(Debug)]
struct Group {
    stretches: [ArrayVec<Stretch, MOST_STRETCHES>; PAIRS],
    /// By the number of smaller disks, once it has been needed.
    timings: [OnceLock<Box<Timing>>; MOST_DISKS],
}

/// When a group's stretches begin, for each kind of transfer.
#[derive(Debug)]
struct Timing {
    /// The step at which each begins, and then `u128::MAX`.
    begins: [[u128; MOST_STRETCHES + 1]; PAIRS],
    /// Steps fall into buckets of 2^shift, so small that at most one stretch begins in each.
    shift: u32,
    /// The stretch that is under way at the first step of each bucket.
    by_bucket: [[u8; BUCKETS]; PAIRS],
}

/// The tables of one set of rules. All solutions share them.
#[derive(Debug)]
struct Groups {
    single: Group,
    wide: Group,
}

#[derive(Debug)]
pub(super) struct StepTable {
    groups: &'static Groups,
    /// The [`pair_index`] of the whole transfer.
    root: u8,
    disks: usize,
    is_classic: bool,
}

impl Group {
    fn new(plan: &Plan, width: usize) -> Group {
        let mut stretches: [ArrayVec<_, _>; PAIRS] = Default::default();
        for (from, to) in transfers::pairs() {
            let mut stretch = Stretch {
                places: [from.0; WIDE],
                ..Stretch::default()
            };
            let transfer = plan.leg(width as u32, End::Tower(from), End::Tower(to));
            list_stretches(
                plan,
                &transfer,
                &mut stretch,
                &mut stretches[pair_index(from, to)],
            );
        }
        let timings = [const { OnceLock::new() }; _];
        Group { stretches, timings }
    }
}

/// Plays a leg of a group's disks, and lists the stretches before, between and after its moves.
fn list_stretches(plan: &Plan, leg: &Leg, now: &mut Stretch, list: &mut impl Extend<Stretch>) {
    if leg.disks == 0 {
        now.inner = leg.pair_index() as u8;
        return list.extend([*now]);
    }
    for part in plan.expand(leg) {
        match part {
            Part::Leg(leg) => list_stretches(plan, &leg, now, list),
            Part::Move(made) => {
                now.last = made.disk as u8 - 1;
                now.places[usize::from(now.last)] = made.to.0;
                now.moves[usize::from(now.last)] += 1;
            }
        }
    }
}

impl Timing {
    /// `worths` has the steps in each transfer of the smaller disks, with the move after it. Only
    /// steps that no short solution reaches can overflow.
    fn new(group: &Group, worths: &[u128; PAIRS]) -> Timing {
        let real = transfers::pairs().filter(|(from, to)| from != to);
        let shortest = real.map(|(from, to)| worths[pair_index(from, to)]).min();
        let mut timing = Timing {
            begins: [[u128::MAX; _]; _],
            shift: shortest.map_or(0, u128::ilog2),
            by_bucket: [[0; _]; _],
        };
        let first_bucket_from = |step: u128| step.div_ceil(1 << timing.shift) as usize;
        for (transfer, stretches) in group.stretches.iter().enumerate() {
            let mut begin = 0u128;
            for (index, stretch) in stretches.iter().enumerate() {
                let end = begin.saturating_add(worths[usize::from(stretch.inner)]);
                let buckets = first_bucket_from(begin)..first_bucket_from(end);
                timing.begins[transfer][index] = begin;
                timing.by_bucket[transfer][buckets].fill(index as u8);
                begin = end;
            }
        }
        timing
    }

    /// The stretch of a transfer that holds a step, and the step within it.
    #[inline(always)]
    fn find(&self, transfer: usize, step: u128) -> (usize, u128) {
        let begins = &self.begins[transfer];
        let earlier = usize::from(self.by_bucket[transfer][(step >> self.shift) as usize]);
        let (begin, next_begin) = (begins[earlier], begins[earlier + 1]);
        let is_next = step >= next_begin;
        let begin = select_unpredictable(is_next, next_begin, begin);
        (earlier + usize::from(is_next), step - begin)
    }
}

impl Groups {
    fn of(rules: &Rules) -> &'static Groups {
        static BY_RULES: [OnceLock<Box<Groups>>; 1 << 6] = [const { OnceLock::new() }; _];
        let moves = transfers::pairs().filter(|(from, to)| from != to);
        let bits = moves.fold(0, |bits, (from, to)| {
            2 * bits + usize::from(rules.allows(from, to))
        });
        BY_RULES[bits].get_or_init(|| {
            let plan = Plan::of_transfers(rules);
            let [single, wide] = [1, WIDE].map(|width| Group::new(&plan, width));
            Box::new(Groups { single, wide })
        })
    }

    /// The timing of a group that lies under so many smaller disks.
    #[inline(always)]
    fn timing<'a>(&self, group: &'a Group, smaller: usize) -> &'a Timing {
        match group.timings[smaller].get() {
            Some(timing) => timing,
            None => self.first_timing(group, smaller),
        }
    }

    #[cold]
    fn first_timing<'a>(&self, group: &'a Group, smaller: usize) -> &'a Timing {
        let mut worths = [1u128; PAIRS];
        for _ in 0..smaller {
            worths = self.single.stretches.each_ref().map(|stretches| {
                let inner = stretches
                    .iter()
                    .map(|stretch| worths[usize::from(stretch.inner)]);
                inner.fold(0, u128::saturating_add)
            });
        }
        group.timings[smaller].get_or_init(|| Box::new(Timing::new(group, &worths)))
    }
}

/// The way from the largest disks down to a step.
struct Walk<'a> {
    groups: &'static Groups,
    transfer: u8,
    /// Counted from the beginning of that transfer.
    step: u128,
    /// The groups that have moved. They lie apart, so that the other fields can stay in registers.
    moved: &'a mut ArrayVec<MovedGroup, { MOST_DISKS / WIDE + WIDE }>,
}

struct MovedGroup {
    group: &'static Group,
    /// The number of disks above it.
    smaller: u8,
    transfer: u8,
    stretch: u8,
}

impl Walk<'_> {
    /// Goes into the stretch of a group that holds the step, and gives the group's places.
    #[inline(always)]
    fn enter(&mut self, group: &'static Group, smaller: usize) -> [u8; WIDE] {
        let transfer = usize::from(self.transfer);
        let timing = self.groups.timing(group, smaller);
        let mut chosen = 0;
        if self.step >= timing.begins[transfer][1] {
            (chosen, self.step) = timing.find(transfer, self.step);
            self.moved.push(MovedGroup {
                group,
                smaller: smaller as u8,
                transfer: self.transfer,
                stretch: chosen as u8,
            });
        }
        let stretch = &group.stretches[transfer][chosen];
        self.transfer = stretch.inner;
        stretch.places
    }

    /// The index of the disk that moved last, and how often it has moved.
    #[inline(always)]
    fn last_move(&self) -> (usize, u128) {
        let (last, larger) = self.moved.split_last().expect("a step is after the start");
        let stretch = &last.group.stretches[usize::from(last.transfer)][usize::from(last.stretch)];
        let index = usize::from(last.smaller + stretch.last);
        let mut disk_move = u128::from(stretch.moves[usize::from(stretch.last)]);
        for moved in larger {
            let begin_without = |disks: usize| {
                let timing = self
                    .groups
                    .timing(moved.group, usize::from(moved.smaller) - disks);
                timing.begins[usize::from(moved.transfer)][usize::from(moved.stretch)]
            };
            // Leave out the smaller disks. Its own moves are those that go when it too is left out.
            disk_move += begin_without(index) - begin_without(index + 1);
        }
        (index, disk_move)
    }
}

impl StepTable {
    /// The table, if the solution is a transfer on three pegs and short enough.
    pub fn new(solution: &Solution) -> Option<StepTable> {
        let plan = solution.plan();
        let (from, to) = plan.root().towers()?;
        let is_short = *solution.length() < u128::MAX.into();
        let fits = solution.measure() != Measure::Search && plan.rules.pegs() == 3 && is_short;
        fits.then(|| StepTable {
            groups: Groups::of(&plan.rules),
            root: pair_index(from, to) as u8,
            disks: plan.root().disks as usize,
            is_classic: plan.rules.is_classic(),
        })
    }

    /// Step `number`, from 1 to the length of the solution.
    pub fn at(&self, start: &Position, number: u128) -> Step {
        let mut places = start.places().to_vec();
        let (fours, largest) = places[..self.disks].as_chunks_mut::<WIDE>();
        let (transfer, (index, disk_move)) = if self.is_classic {
            self.place_by_bits(number, fours, largest)
        } else {
            self.place_by_timings(number, fours, largest)
        };
        // What is left is a transfer of no disks, from the peg that the last move did not touch.
        let untouched = Peg(transfer / 3);
        let to = Peg(places[index]);
        Step {
            number: number.into(),
            last_move: Some(Move {
                disk: index as u32 + 1,
                from: to.third(untouched),
                to,
            }),
            disk_move: Count::from(disk_move),
            position: Position::from_places(places, 3),
        }
    }

    /// Fills in the places. Gives the transfer that is left, and what [`Walk::last_move`] does.
    fn place_by_timings(
        &self,
        step: u128,
        fours: &mut [[u8; WIDE]],
        largest: &mut [u8],
    ) -> (u8, (usize, u128)) {
        let mut walk = Walk {
            groups: self.groups,
            transfer: self.root,
            step,
            moved: &mut ArrayVec::new(),
        };
        for (index, place) in largest.iter_mut().enumerate().rev() {
            *place = walk.enter(&self.groups.single, WIDE * fours.len() + index)[0];
        }
        for (index, four) in fours.iter_mut().enumerate().rev() {
            *four = walk.enter(&self.groups.wide, WIDE * index);
        }
        (walk.transfer, walk.last_move())
    }

    /// The same under classic rules, where the bits of the step choose the stretches.
    fn place_by_bits(
        &self,
        step: u128,
        fours: &mut [[u8; WIDE]],
        largest: &mut [u8],
    ) -> (u8, (usize, u128)) {
        let bytes = step.to_le_bytes();
        let mut transfer = self.root;
        for (index, place) in largest.iter_mut().enumerate().rev() {
            let bit = step >> (WIDE * fours.len() + index) & 1;
            let stretch = &self.groups.single.stretches[usize::from(transfer)][bit as usize];
            (*place, transfer) = (stretch.places[0], stretch.inner);
        }
        for (index, four) in fours.iter_mut().enumerate().rev() {
            let bits = bytes[index / 2] >> (index % 2 * 4) & 15;
            let stretch = &self.groups.wide.stretches[usize::from(transfer)][usize::from(bits)];
            (*four, transfer) = (stretch.places, stretch.inner);
        }
        let index = step.trailing_zeros() as usize;
        (transfer, (index, (step >> index) / 2 + 1))
    }
}
