//! Plays moves one at a time, and notes the first that is illegal and the first that is wasted.

use super::board::{Board, Lookout};
use super::{Detour, Illegal, Report, Verdict, Written};
use crate::reach::if_in_reach;
use crate::reader::{Place, Reading};
use crate::{Count, Error, Move, Moves, Optimum, Peg, Position, Puzzle, Result};

/// Judges a stream of moves in constant memory.
///
/// ```
/// use hanoi_engine::{Checker, Peg, Puzzle, Verdict, Written};
///
/// let mut checker = Checker::new(&Puzzle::classic(1)?)?;
/// assert!(checker.play(Written::new(None, Peg::A, Peg::B)) && checker.play(Written::new(None, Peg::B, Peg::C)));
/// let report = checker.finish()?;
/// assert_eq!((report.verdict, report.first_detour.unwrap().number), (Verdict::Solved, 1));
/// # Ok::<(), hanoi_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    puzzle: Puzzle,
    board: Board,
    moves: u64,
    /// One shortest way on from here. A move along it brings the goal nearer, so only a move off it costs a distance.
    /// There is none after a detour, or out of reach.
    guide: Option<Guide>,
    /// Takes over from the guide, until the goal is reached.
    lookout: Option<Lookout>,
    optimum: Option<Optimum>,
    first_detour: Option<Detour>,
    goal_reached_at: Option<u64>,
    illegal: Option<Illegal>,
    trouble: Option<Error>,
}

#[derive(Clone, Debug)]
struct Guide {
    rest: Moves,
    /// The number of the move at which it reaches the goal.
    end: Count,
}

impl Checker {
    /// Costs what [`Puzzle::count`] does. An optimum that is past the limits is left unknown.
    pub fn new(puzzle: &Puzzle) -> Result<Checker> {
        let mut checker = Checker {
            puzzle: puzzle.clone(),
            board: Board::new(puzzle.rules(), puzzle.start()),
            moves: 0,
            guide: None,
            lookout: None,
            optimum: None,
            first_detour: None,
            goal_reached_at: puzzle.is_goal(puzzle.start()).then_some(0),
            illegal: None,
            trouble: None,
        };
        checker.guide = checker.guide_from(puzzle.start())?;
        checker.optimum = match &checker.guide {
            Some(guide) if puzzle.pegs() == 3 => Some(Optimum { moves: guide.end.clone(), proved: true }),
            _ => if_in_reach(puzzle.count())?,
        };
        checker.keep_lookout();
        Ok(checker)
    }

    /// Plays a move. False if it is illegal; later ones are then ignored.
    pub fn play(&mut self, written: impl Into<Written>) -> bool {
        self.illegal.is_none() && self.play_at(written.into(), || None)
    }

    #[inline(always)]
    pub(super) fn play_at(&mut self, written: Written, place: impl FnOnce() -> Option<Place>) -> bool {
        let step = match self.board.play(written) {
            Ok(step) => step,
            Err(reason) => {
                self.illegal = Some(Illegal { number: self.moves + 1, written, reason, place: place() });
                return false;
            }
        };
        self.moves += 1;
        if let Some(guide) = &mut self.guide {
            if guide.rest.next() != Some(step) {
                self.trouble = self.leave_guide(step, place()).err();
                return self.trouble.is_none();
            }
        } else if self.lookout.as_mut().is_some_and(|lookout| lookout.sees_goal(step)) {
            (self.goal_reached_at, self.lookout) = (Some(self.moves), None);
        }
        true
    }

    /// Shortest solutions tie, so a move off the guide is a detour only if the distance says so.
    #[cold]
    fn leave_guide(&mut self, step: Move, place: Option<Place>) -> Result<()> {
        let (Some(old), position) = (self.guide.take(), self.position()) else { return Ok(()) };
        if old.end < self.moves.into() {
            self.goal_reached_at.get_or_insert(self.moves - 1);
        }
        match self.guide_from(&position)? {
            Some(guide) if guide.end == old.end => self.guide = Some(guide),
            Some(_) => {
                let before = position.after(step.reversed());
                self.first_detour = Some(Detour { number: self.moves, made: step, before, place });
            }
            None => {}
        }
        self.keep_lookout();
        Ok(())
    }

    fn guide_from(&self, position: &Position) -> Result<Option<Guide>> {
        let solution = self.puzzle.quick_solution(position)?;
        Ok(solution.map(|solution| Guide { rest: solution.moves(), end: solution.length() + self.moves }))
    }

    fn keep_lookout(&mut self) {
        if self.guide.is_none() && self.goal_reached_at.is_none() {
            let position = self.position();
            self.goal_reached_at = self.puzzle.is_goal(&position).then_some(self.moves);
            self.lookout = self.goal_reached_at.is_none().then(|| Lookout::new(&self.puzzle, &position));
        }
    }

    /// The number of legal moves so far.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The top disk of a peg. Free.
    pub fn top(&self, peg: Peg) -> Option<u32> {
        self.board.top(peg)
    }

    /// Where the disks now lie. Linear in their number.
    pub fn position(&self) -> Position {
        self.board.position()
    }

    /// The distance from here to the goal, if it is in reach. Free until the first detour.
    pub fn remaining(&self) -> Result<Option<Count>> {
        match &self.guide {
            Some(guide) => Ok(Some(&guide.end - self.moves)),
            None => self.puzzle.quick_distance(&self.position()),
        }
    }

    /// The verdict on the moves so far.
    pub fn finish(self) -> Result<Report> {
        self.report(Reading::default())
    }

    pub(super) fn report(self, reading: Reading) -> Result<Report> {
        self.trouble.clone().map_or(Ok(()), Err)?;
        let (position, remaining) = (self.position(), self.remaining()?);
        let solved = self.puzzle.is_goal(&position);
        let shortest =
            self.optimum.as_ref().is_some_and(|optimum| optimum.proved && optimum.moves == self.moves.into());
        let verdict = match (solved, self.moves) {
            _ if self.illegal.is_some() => Verdict::Illegal,
            (true, _) if shortest => Verdict::Optimal,
            (true, _) => Verdict::Solved,
            (false, 0) => Verdict::Empty,
            (false, _) => Verdict::Unfinished,
        };
        let Checker { puzzle, moves, optimum, first_detour, illegal, goal_reached_at, .. } = self;
        let goal_reached_at = goal_reached_at.or(solved.then_some(moves));
        Ok(Report {
            puzzle,
            verdict,
            moves,
            optimum,
            remaining,
            first_detour,
            goal_reached_at,
            illegal,
            position,
            reading,
        })
    }
}
