//! Meets each event of a text with the position so far, and makes a move of it or says why not.
//!
//! "Disk 1 to C" needs the position to find its source, and a text of positions alone needs it to
//! find its moves. The rest is the checker's work.

use super::claims::{Claims, Moment};
use super::transcript::Transcript;
use super::{Checker, Report, Verdict, second_reading};
use crate::answer::puzzle::Puzzle;
use crate::judge::read::words::{Doubt, Note};
use crate::judge::read::{
    At, Event, Heard, Listener, Picture, Place, ReadOptions, Reading, Spot, Stated,
};
use crate::judge::slip;
use crate::model::error::Result;
use crate::model::legality::{Reason, Written};
use crate::model::moves::Batch;
use crate::model::peg::Peg;
use crate::model::position::Position;

/// At least this many moves are kept as written, to see whether they repeat.
const LEAST_KEPT: usize = 1 << 11;
/// Stands for the move of a text that has none at the place of its mistake.
const NO_MOVE: Written = Written {
    disk: None,
    from: Written::NO_PEG,
    to: Written::NO_PEG,
};

/// Is told of each legal move, and returns false to end the check.
pub(super) type Watch<'a> = &'a mut dyn FnMut(&Checker) -> bool;

pub(super) struct Judge<'a> {
    puzzle: &'a Puzzle,
    options: &'a ReadOptions,
    checker: Checker,
    watch: Option<Watch<'a>>,
    pub was_stopped: bool,
    /// The checker's position, once an event has needed it.
    position: Option<Position>,
    claims: Claims,
    /// The first moves as they are written, legal or not.
    listed: Vec<Written>,
    most_listed: usize,
    /// Whether `listed` is the whole of a list that has no gap.
    is_whole: bool,
    has_seen_position: bool,
    pub transcript: Transcript,
}

impl<'a> Judge<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        options: &'a ReadOptions,
        watch: Option<Watch<'a>>,
    ) -> Result<Judge<'a>> {
        // A slip is a mistake in a program, which a reply does not come from.
        let is_reply = options.style.is_reply();
        Ok(Judge {
            puzzle,
            options,
            checker: Checker::new(puzzle)?,
            watch,
            was_stopped: false,
            position: None,
            claims: Claims::new(is_reply || options.strict),
            listed: Vec::new(),
            most_listed: if is_reply {
                0
            } else {
                slip::most_moves(puzzle).max(LEAST_KEPT)
            },
            is_whole: false,
            has_seen_position: false,
            transcript: Transcript::default(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.was_stopped || self.checker.is_over()
    }

    fn outcome(&self) -> Heard {
        if self.is_over() {
            Heard::Final
        } else {
            Heard::Accepted
        }
    }

    fn position(&mut self) -> &Position {
        self.position.get_or_insert_with(|| self.checker.position())
    }

    fn keep(&mut self, written: Written) {
        if self.listed.len() < self.most_listed {
            self.listed.push(written);
        }
    }

    fn play(&mut self, written: Written, place: &dyn Fn() -> Place) -> Heard {
        self.keep(written);
        if self.is_over() || !self.checker.play_one(written, &|| Some(place())) {
            return Heard::Final;
        }
        if let Some((position, made)) = self.position.as_mut().zip(self.checker.last_move()) {
            *position = position.after(made);
        }
        if self.claims.awaits_move() {
            let position = self.position().clone();
            self.claims.hear_move(&position);
            self.enforce_claims();
        }
        if let Some(watch) = &mut self.watch {
            self.checker.last_place = Some(place());
            self.was_stopped = !watch(&self.checker);
        }
        self.outcome()
    }

    fn hear_stated(&mut self, stated: Stated, place: &dyn Fn() -> Place) -> Heard {
        let written = match (stated.from, stated.to) {
            (Some(Spot::Peg(from)), Spot::Peg(to)) => Written::new(stated.disk, from, to),
            _ if self.is_over() => NO_MOVE,
            _ => resolve(stated, self.position()),
        };

        let is_plain = stated.disk_is_sure && !names_support(stated);
        if is_plain || self.is_over() {
            return self.play(written, place);
        }
        let rules = self.puzzle.rules();
        let position = self.position().clone();
        match position.judge(rules, written) {
            Err(Reason::WrongDisk) if !stated.disk_is_sure => Heard::InDoubt(Doubt::Disk),
            Ok(_) if !has_its_supports(stated, written, &position) => {
                self.checker.refuse(
                    self.checker.moves() + 1,
                    written,
                    Reason::WrongDisk,
                    place(),
                );
                Heard::Final
            }
            _ => self.play(written, place),
        }
    }

    /// In a text of positions alone, each stands for the move that leads to it.
    fn hear_position(&mut self, picture: &Picture, place: &dyn Fn() -> Place) -> Heard {
        let is_first = !std::mem::replace(&mut self.has_seen_position, true);
        let position = self.position().clone();
        let is_unchanged = picture.position.as_ref() == Some(&position);
        if is_unchanged && (is_first || picture.is_introduced) {
            return Heard::Accepted;
        }
        // The goal may be shown once more as the result, or by a move that did nothing.
        if is_unchanged && self.puzzle.is_goal(&position) {
            return Heard::InDoubt(Doubt::LikeAMove);
        }
        let written = picture
            .position
            .as_ref()
            .and_then(|next| move_between(&position, next));
        let is_goal = picture
            .position
            .as_ref()
            .is_some_and(|shown| self.puzzle.is_goal(shown));
        let Some(written) = written else {
            if is_goal && picture.is_introduced && self.checker.moves() == 0 {
                return Heard::Accepted;
            }
            if is_first {
                return Heard::InDoubt(Doubt::NoDialect);
            }
            self.checker.refuse(
                self.checker.moves() + 1,
                NO_MOVE,
                Reason::NotOneMove,
                place(),
            );
            return Heard::Final;
        };
        let heard = self.play(written, place);
        if heard == Heard::Accepted && !self.claims.keeps_direction(picture) {
            self.claims.contradict(place());
            self.enforce_claims();
        }
        self.outcome()
    }

    fn hear_claim(&mut self, picture: &Picture, place: &dyn Fn() -> Place) {
        let position = self.position().clone();
        let last_move = self.checker.last_move();
        let now = Moment {
            moves: self.checker.moves(),
            position: &position,
            previous: &|| last_move.map(|made| position.after(made.reversed())),
        };
        self.claims.hear_position(picture, now, self.puzzle, place);
    }

    /// Whether a lone number before the moves is only the number of disks that was typed in.
    fn echoes_input(&self, number: u64, place: &dyn Fn() -> Place) -> bool {
        number == u64::from(self.puzzle.disks())
            && self.checker.moves() == 0
            && self.options.header.is_none()
            && place().text.trim() == number.to_string()
    }

    /// Read strictly, a wrong claim ends the check.
    fn enforce_claims(&mut self) {
        if let Some(claim) = self
            .claims
            .wrong
            .as_ref()
            .filter(|_| self.options.strict && !self.is_over())
        {
            let written = self.checker.last_move().map_or(NO_MOVE, Written::from);
            self.checker.refuse(
                self.checker.moves(),
                written,
                Reason::WrongClaim,
                claim.place.clone(),
            );
        }
    }

    pub fn report(mut self, mut reading: Reading) -> Result<Report> {
        let position = self.position().clone();
        let is_at_goal = self.puzzle.is_goal(&position);
        // What is cut off after the goal would have been a move too many.
        if is_at_goal && reading.cut_off && reading.gap.is_some() && !reading.abbreviated {
            reading.note = Some(Note::Doubt(Doubt::LikeAMove));
        }
        reading.cut_off &= !is_at_goal || reading.gap.is_some();
        // Names that say nothing were placed by the beginning of the text, which can mislead.
        let is_other_tower =
            !is_at_goal && position.tower_peg().is_some() && position != *self.puzzle.start();
        if is_other_tower && reading.goal_is_inferred && self.options.conventions.is_none() {
            reading.note = Some(Note::Doubt(Doubt::Names));
        }
        let mut report = self.checker.report(reading)?;
        if report.verdict == Verdict::Empty && report.reading.passed_over_count > 0 {
            report.reading.note.get_or_insert(Note::NoShape);
        }
        if self.is_whole && report.verdict != Verdict::Optimal {
            report.slip = slip::find(self.puzzle, &self.listed);
        }
        let is_blamed = report
            .illegal
            .as_ref()
            .is_none_or(|it| it.reason != Reason::WrongClaim)
            && matches!(report.verdict, Verdict::Illegal | Verdict::Unfinished);
        if is_blamed
            && !self.was_stopped
            && let Some((doubt, place)) = second_reading::find(
                self.puzzle,
                &self.transcript,
                report.reading.is_reply,
                report.slip.is_some(),
            )
        {
            let first = self.transcript.places.first().map(|it| it.1.clone());
            report.withdraw(doubt, place, first);
        }
        report.wrong_claim = self.claims.wrong;
        report.listed = self.listed;
        Ok(report)
    }
}

impl Listener for Judge<'_> {
    fn hear(&mut self, event: &Event, at: At) -> Heard {
        self.transcript.hear(event, at.clone());
        let place = &|| at.place();
        match *event {
            Event::Move(stated) => return self.hear_stated(stated, place),
            Event::Position(_) if self.is_over() => self.most_listed = 0,
            _ if self.is_over() => {}
            Event::Position(ref picture) => return self.hear_position(picture, place),
            Event::Claim(ref picture) => self.hear_claim(picture, place),
            Event::Total(total) if !self.echoes_input(total, place) => {
                self.claims.hear_total(total, self.checker.moves(), place);
            }
            _ => {}
        }
        self.enforce_claims();
        self.outcome()
    }

    fn hear_moves<'a>(&mut self, moves: Batch, at: &dyn Fn(usize) -> At<'a>) -> Option<usize> {
        self.transcript.hear_moves(moves, at);
        if self.watch.is_some() || self.claims.awaits_move() {
            let mut last = None;
            for index in 0..moves.len() {
                if self.play(moves.written(index), &|| at(index).place()) == Heard::Final {
                    last = last.or(Some(index));
                }
            }
            return last;
        }
        let room = self.most_listed.saturating_sub(self.listed.len());
        self.listed
            .extend((0..moves.len().min(room)).map(|index| moves.written(index)));
        if self.is_over() {
            return Some(0);
        }
        self.position = None;
        self.checker
            .play_all(moves, &|index| Some(at(index).place()))
    }

    fn wants_the_rest(&self) -> bool {
        !self.was_stopped
            && (self.listed.len() < self.most_listed || self.transcript.wants_the_rest())
    }

    fn hear_end(&mut self) {
        self.transcript.hear_end();
        self.is_whole = self.listed.len() < self.most_listed;
        if !self.is_over() && (self.checker.moves() > 0 || self.options.strict) {
            self.claims.hear_end(self.checker.moves());
            self.enforce_claims();
        }
    }
}

/// The pegs of a move that leaves out its source, or names disks in place of pegs.
pub(super) fn resolve(stated: Stated, position: &Position) -> Written {
    let source = match stated.from {
        Some(Spot::Peg(peg)) => Spot::Peg(peg),
        _ => Spot::Disk(stated.disk.unwrap_or(0)),
    };
    Written::new(
        stated.disk,
        peg_of(source, position),
        peg_of(stated.to, position),
    )
}

fn peg_of(spot: Spot, position: &Position) -> Peg {
    match spot {
        Spot::Peg(peg) => peg,
        Spot::Disk(disk) if (1..=position.disks()).contains(&disk) => position.peg_of(disk),
        Spot::Disk(_) => Written::NO_PEG,
    }
}

fn names_support(stated: Stated) -> bool {
    matches!(stated.from, Some(Spot::Disk(_))) || matches!(stated.to, Spot::Disk(_))
}

/// Whether a legal move leaves and lands on the disks that it says it does.
fn has_its_supports(stated: Stated, written: Written, position: &Position) -> bool {
    let moving = position.top(written.from).unwrap_or(0);
    let below = (moving + 1..=position.disks()).find(|&disk| position.peg_of(disk) == written.from);
    let leaves = !matches!(stated.from, Some(Spot::Disk(disk)) if Some(disk) != below);
    let lands = !matches!(stated.to, Spot::Disk(disk) if Some(disk) != position.top(written.to));
    leaves && lands
}

/// The move of a top disk that is all the difference between two positions.
fn move_between(before: &Position, after: &Position) -> Option<Written> {
    let disk = before.largest_difference(after);
    let from = (disk > 0).then(|| before.peg_of(disk))?;
    let smaller = disk as usize - 1;
    let is_alone = before.places()[..smaller] == after.places()[..smaller];
    (is_alone && before.top(from) == Some(disk))
        .then(|| Written::new(Some(disk), from, after.peg_of(disk)))
}
