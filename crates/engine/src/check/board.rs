//! The pegs as linked stacks, so that a move takes constant time at any size.

use super::{Reason, Written};
use crate::moves::Batch;
use crate::{Goal, Move, Peg, Position, Puzzle, Rules};

/// Larger than any disk, so anything may be put on it.
const FLOOR: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    rules: Rules,
    /// For each peg, a bit for every peg that a disk may go to. Both tables have room for any byte as an index.
    allowed: Box<[[u64; 4]; 256]>,
    tops: Box<[u32; 256]>,
    /// What lies under each disk.
    below: Vec<u32>,
}

impl Board {
    pub fn new(rules: &Rules, position: &Position) -> Board {
        let (allowed, tops) = (Box::new([[0; 4]; 256]), Box::new([FLOOR; 256]));
        let mut board =
            Board { rules: rules.clone(), allowed, tops, below: vec![FLOOR; position.disks() as usize + 1] };
        rules.moves().for_each(|(from, to)| board.allowed[from.index()][to.index() / 64] |= 1 << (to.0 % 64));
        for disk in (1..=position.disks()).rev() {
            board.below[disk as usize] = std::mem::replace(&mut board.tops[position.peg_of(disk).index()], disk);
        }
        board
    }

    pub fn play(&mut self, written: Written) -> Result<Move, Reason> {
        let step = Move { disk: self.tops[written.from.index()], from: written.from, to: written.to };
        if written.as_batch(|batch| self.play_while(batch, |_| true)) == 1 {
            Ok(step)
        } else {
            Err(self.fault(written))
        }
    }

    /// Plays up to an illegal move, or through one after which `go_on` is false. Returns how many it played.
    #[inline(never)]
    pub fn play_while(&mut self, batch: Batch, mut go_on: impl FnMut(Move) -> bool) -> usize {
        let (allowed, tops, below) = (&*self.allowed, &mut *self.tops, &mut self.below[..]);
        for (index, pegs) in batch.pegs.iter().enumerate() {
            let [from, to] = pegs.map(Peg);
            let (disk, covered) = (tops[from.index()], tops[to.index()]);
            let is_allowed = allowed[from.index()][to.index() / 64] >> (to.0 % 64) & 1 == 1;
            if !is_allowed || disk >= covered || (!batch.disks.is_empty() && batch.disks[index] != disk) {
                return index;
            }
            tops[from.index()] = std::mem::replace(&mut below[disk as usize], covered);
            tops[to.index()] = disk;
            if !go_on(Move { disk, from, to }) {
                return index + 1;
            }
        }
        batch.len()
    }

    fn fault(&self, Written { disk, from, to }: Written) -> Reason {
        match self.tops[from.index()] {
            _ if from.max(to).index() >= self.rules.pegs() => Reason::NoSuchPeg,
            _ if from == to => Reason::SamePeg,
            FLOOR => Reason::EmptyPeg,
            top if disk.is_some_and(|named| named != top) => Reason::WrongDisk,
            _ if !self.rules.allows(from, to) => Reason::Forbidden,
            _ => Reason::LargerOnSmaller,
        }
    }

    pub fn top(&self, peg: Peg) -> Option<u32> {
        Some(self.tops[peg.index()]).filter(|&disk| disk != FLOOR)
    }

    /// Linear in the number of disks.
    pub fn position(&self) -> Position {
        let mut places = vec![0; self.below.len() - 1];
        for peg in Peg::all(self.rules.pegs()) {
            let mut disk = self.tops[peg.index()];
            while disk != FLOOR {
                (places[disk as usize - 1], disk) = (peg.0, self.below[disk as usize]);
            }
        }
        Position::from_places(places, self.rules.pegs())
    }
}

/// Notices the goal in constant time a move, by counting the disks that are not yet where they belong.
#[derive(Clone, Debug)]
pub(super) enum Lookout {
    Position { goal: Position, astray: u32 },
    AnyTower { elsewhere: Vec<u32> },
}

impl Lookout {
    pub fn new(puzzle: &Puzzle, position: &Position) -> Lookout {
        let astray =
            |goal: &Position| goal.places().iter().zip(position.places()).filter(|(a, b)| a != b).count() as u32;
        match puzzle.goal() {
            Goal::Position(goal) => Lookout::Position { goal: goal.clone(), astray: astray(goal) },
            Goal::AnyTower => {
                let elsewhere = position.stacks().iter().map(|stack| puzzle.disks() - stack.len() as u32).collect();
                Lookout::AnyTower { elsewhere }
            }
        }
    }

    /// Plays up to an illegal move, or through the one that reaches the goal. Returns how many it played.
    pub fn play(&mut self, board: &mut Board, batch: Batch) -> usize {
        match self {
            Lookout::Position { goal, astray } => {
                // A local stays in a register.
                let (homes, mut count) = (goal.places(), *astray);
                let played = board.play_while(batch, |Move { disk, from, to }| {
                    let home = Peg(homes[disk as usize - 1]);
                    count = count + u32::from(home == from) - u32::from(home == to);
                    count > 0
                });
                *astray = count;
                played
            }
            Lookout::AnyTower { elsewhere } => board.play_while(batch, |Move { from, to, .. }| {
                elsewhere[from.index()] += 1;
                elsewhere[to.index()] -= 1;
                elsewhere[to.index()] > 0
            }),
        }
    }

    pub fn sees_goal(&self) -> bool {
        match self {
            Lookout::Position { astray, .. } => *astray == 0,
            Lookout::AnyTower { elsewhere } => elsewhere.contains(&0),
        }
    }
}
