//! Tables that find any step of a three-peg tower whose length fits 128 bits, four disks at a time.
//!
//! They are the walk of [`seek`](super::seek) with everything but the comparisons done in advance.
//! For three classic disks from A to C, a table says that from step 0 disk 3 is on A while the
//! others go A→B, and that from step 4 it is on C while they go B→C. So at step 6 disk 3 is on C, and
//! the others are at step 2 of B→C.

use std::array;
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
    /// The steps in the longest transfer, with the move after it.
    longest: u128,
    /// Steps fall into buckets of 2^shift, so small that at most one stretch begins in each.
    shift: u32,
    /// The stretch that is under way at the first step of each bucket.
    by_bucket: [[u8; BUCKETS]; PAIRS],
    /// The same for steps of 64 bits, once it has been needed.
    narrow: OnceLock<Vec<[NarrowBucket; PAIRS]>>,
}

/// All that is needed to find a step in a bucket, which then takes a single load. Each field is for
/// the stretch that is under way at the bucket's first step, and for the next.
#[derive(Clone, Copy, Debug, Default)]
struct NarrowBucket {
    begins: [u64; 2],
    inners: [u8; 2],
    stretch: u8,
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
    /// `None` under classic rules, which need no timings.
    tiers: Option<Vec<Tier>>,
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
            longest: 0,
            shift: shortest.map_or(0, u128::ilog2),
            by_bucket: [[0; _]; _],
            narrow: OnceLock::new(),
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
            timing.longest = timing.longest.max(begin);
        }
        timing
    }

    /// Empty if the steps do not fit 64 bits.
    fn narrow(&self, group: &Group) -> Vec<[NarrowBucket; PAIRS]> {
        if u64::try_from(self.longest).is_err() {
            return Vec::new();
        }
        let bucket = |index: usize, transfer: usize| {
            let stretches = &group.stretches[transfer];
            let first = usize::from(self.by_bucket[transfer][index]);
            let both = [first, first + 1];
            NarrowBucket {
                begins: both.map(|at| self.begins[transfer][at] as u64),
                inners: both.map(|at| stretches.get(at).map_or(0, |it| it.inner)),
                stretch: first as u8,
            }
        };
        let indices = 0..self.longest.div_ceil(1 << self.shift) as usize;
        indices
            .map(|index| array::from_fn(|transfer| bucket(index, transfer)))
            .collect()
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

/// A group at its place in a tower.
#[derive(Debug)]
struct Tier {
    group: &'static Group,
    timing: &'static Timing,
    /// Empty if its steps do not fit 64 bits.
    narrow: &'static [[NarrowBucket; PAIRS]],
    /// The number of disks above it.
    smaller: usize,
}

/// The transfer that a group is making, and the stretch of it that holds a step.
type Choice = (u8, u8);

/// Goes down through the tiers to a step, and gives the transfer that is left.
///
/// Each turn waits for the one before, so this does nothing else.
#[inline(never)]
fn walk(tiers: &[Tier], root: u8, mut step: u128, choices: &mut [Choice]) -> u8 {
    let mut transfer = usize::from(root);
    let mut turns = tiers.iter().zip(choices).peekable();
    while let Some((tier, choice)) = turns.next_if(|(tier, _)| tier.narrow.is_empty()) {
        let mut stretch = 0;
        if step >= tier.timing.begins[transfer][1] {
            (stretch, step) = tier.timing.find(transfer, step);
        }
        *choice = (transfer as u8, stretch as u8);
        transfer = usize::from(tier.stretch(*choice).inner);
    }
    // The groups that are left make fewer than 2^64 moves.
    let mut step = step as u64;
    for (tier, choice) in turns {
        let bucket = &tier.narrow[(step >> tier.timing.shift) as usize][transfer];
        let is_next = step >= bucket.begins[1];
        *choice = (transfer as u8, bucket.stretch + u8::from(is_next));
        step -= select_unpredictable(is_next, bucket.begins[1], bucket.begins[0]);
        transfer = select_unpredictable(is_next, bucket.inners[1], bucket.inners[0]).into();
    }
    transfer as u8
}

impl Tier {
    /// The groups of a tower, from its largest disks up.
    fn all(groups: &'static Groups, disks: usize) -> Vec<Tier> {
        let singles = (disks - disks % WIDE..disks).map(|smaller| (&groups.single, smaller));
        let wide = (0..disks / WIDE).map(|index| (&groups.wide, WIDE * index));
        let tier = |(group, smaller)| {
            let timing = groups.timing(group, smaller);
            let narrow = timing.narrow.get_or_init(|| timing.narrow(group));
            Tier {
                group,
                timing,
                narrow,
                smaller,
            }
        };
        wide.chain(singles).rev().map(tier).collect()
    }

    fn stretch(&self, (transfer, stretch): Choice) -> &Stretch {
        &self.group.stretches[usize::from(transfer)][usize::from(stretch)]
    }
}

impl StepTable {
    /// The table, if the solution is a transfer on three pegs and short enough.
    pub fn new(solution: &Solution) -> Option<StepTable> {
        let plan = solution.plan();
        let (from, to) = plan.root().towers()?;
        let is_short = *solution.length() < u128::MAX.into();
        let fits = solution.measure() != Measure::Search && plan.rules.pegs() == 3 && is_short;
        let groups = fits.then(|| Groups::of(&plan.rules))?;
        let disks = plan.root().disks as usize;
        Some(StepTable {
            groups,
            root: pair_index(from, to) as u8,
            disks,
            tiers: (!plan.rules.is_classic()).then(|| Tier::all(groups, disks)),
        })
    }

    /// Step `number`, from 1 to the length of the solution.
    pub fn at(&self, start: &Position, number: u128) -> Step {
        let mut places = start.places().to_vec();
        let (fours, largest) = places[..self.disks].as_chunks_mut::<WIDE>();
        let (transfer, (index, disk_move)) = match &self.tiers {
            Some(tiers) => self.place_by_timings(tiers, number, fours, largest),
            None => self.place_by_bits(number, fours, largest),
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

    /// Fills in the places. Gives the transfer that is left, and what [`StepTable::last_move`] does.
    fn place_by_timings(
        &self,
        tiers: &[Tier],
        step: u128,
        fours: &mut [[u8; WIDE]],
        largest: &mut [u8],
    ) -> (u8, (usize, u128)) {
        let choices = &mut [(0, 0); MOST_DISKS / WIDE + WIDE][..tiers.len()];
        let transfer = walk(tiers, self.root, step, choices);
        let mut stretches = tiers
            .iter()
            .zip(&*choices)
            .map(|(tier, &it)| tier.stretch(it));
        for (place, stretch) in largest.iter_mut().rev().zip(&mut stretches) {
            *place = stretch.places[0];
        }
        for (four, stretch) in fours.iter_mut().rev().zip(stretches) {
            *four = stretch.places;
        }
        (transfer, self.last_move(tiers, choices))
    }

    /// The index of the disk that moved last, and how often it has moved.
    fn last_move(&self, tiers: &[Tier], choices: &[Choice]) -> (usize, u128) {
        let mut moved = tiers.iter().zip(choices).filter(|(_, choice)| choice.1 > 0);
        let (last, &choice) = moved.next_back().expect("a step is after the start");
        let stretch = last.stretch(choice);
        let index = last.smaller + usize::from(stretch.last);
        let mut disk_move = u128::from(stretch.moves[usize::from(stretch.last)]);
        for (tier, &(transfer, stretch)) in moved {
            let begin_without = |disks: usize| {
                let timing = self.groups.timing(tier.group, tier.smaller - disks);
                timing.begins[usize::from(transfer)][usize::from(stretch)]
            };
            // Leave out the smaller disks. Its own moves are those that go when it too is left out.
            disk_move += begin_without(index) - begin_without(index + 1);
        }
        (index, disk_move)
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
