//! Whether a list of moves solves a puzzle, and where it goes wrong.
//!
//! ```text
//! the reader's events ─▶ judge ─▶ checker ─▶ report ─▶ diagnosis
//!                          └─▶ claims, slips, several solutions, second readings
//! ```

mod board;
mod checker;
mod claims;
mod diagnosis;
mod judge;
mod listing;
mod mistake;
mod report;
mod second_reading;
mod solutions;
mod transcript;
pub(crate) mod words;

use std::io::Read;

pub use checker::Checker;
pub use claims::{ClaimKind, WrongClaim};
pub use diagnosis::{Diagnosis, Remedy};
pub use listing::LastMove;
pub use report::{Detour, Illegal, Report, Verdict};

use crate::answer::puzzle::Puzzle;
use crate::judge::read::words::{Doubt, Note};
use crate::judge::read::{self, Extent, Place, ReadOptions, Reading, Style};
use crate::model::error::Result;
use crate::model::legality::Written;
use judge::{Judge, Watch, resolve};
use transcript::Transcript;

/// An output of up to this many bytes is held, so that it can be read again in another way.
const HELD_BYTES: usize = 256 << 10;

impl Puzzle {
    /// Checks moves that are given as values. Constant time a move.
    pub fn check_moves(
        &self,
        moves: impl IntoIterator<Item = impl Into<Written>>,
    ) -> Result<Report> {
        let mut checker = Checker::new(self)?;
        for written in moves {
            if !checker.play(written) {
                break;
            }
        }
        checker.finish()
    }

    /// Checks the moves in a text, in linear time. Only a reply is held in memory, and every reply
    /// gets a verdict.
    ///
    /// ```
    /// use hanoi_engine::{Puzzle, Reason, Style};
    ///
    /// let report = Puzzle::classic(2)?.check("A -> B\nA -> B\n".as_bytes(), &Style::Output)?;
    /// let illegal = report.illegal.unwrap();
    /// assert_eq!((illegal.number, illegal.reason), (2, Reason::LargerOnSmaller));
    /// # Ok::<(), hanoi_engine::Error>(())
    /// ```
    pub fn check(&self, text: impl Read, style: &Style) -> Result<Report> {
        self.check_with(text, &style.into())
    }

    /// As [`Puzzle::check`], with every option.
    pub fn check_with(&self, mut text: impl Read, options: &ReadOptions) -> Result<Report> {
        self.judge(&mut text, options, None)
    }

    /// As [`Puzzle::check`], and calls `watch` after each legal move. It may end the check by
    /// returning false. `options` is a [`Style`], a reference to one, or [`ReadOptions`].
    pub fn check_watching(
        &self,
        mut text: impl Read,
        options: impl Into<ReadOptions>,
        mut watch: impl FnMut(&Checker) -> bool,
    ) -> Result<Report> {
        self.judge(&mut text, &options.into(), Some(&mut watch))
    }

    fn judge<'a>(
        &'a self,
        text: &mut dyn Read,
        options: &'a ReadOptions,
        mut watch: Option<Watch<'a>>,
    ) -> Result<Report> {
        let is_output = matches!(options.style, Style::Output) && !options.strict;
        let mut held = Vec::new();
        text.take(if is_output { HELD_BYTES as u64 } else { 0 })
            .read_to_end(&mut held)?;
        let is_held = is_output && held.len() < HELD_BYTES;
        // Whoever watches must see only the solution that counts.
        if let Some(watch) = watch.as_deref_mut().filter(|_| is_held) {
            let mut transcript = Transcript::default();
            let reading = read::read(
                &mut &held[..],
                self,
                options,
                Extent::Whole,
                &mut transcript,
            )?;
            if let Some(report) = self.judge_one_of_several(&transcript, &reading, watch)? {
                return Ok(report);
            }
        }
        let may_be_several = is_output && watch.is_none();
        let mut judge = Judge::new(self, options, watch)?;
        let reading = read::read(
            &mut held.chain(text),
            self,
            options,
            Extent::Whole,
            &mut judge,
        )?;
        if may_be_several
            && judge.is_over()
            && let Some(report) =
                self.judge_one_of_several(&judge.transcript, &reading, &mut |_| true)?
        {
            return Ok(report);
        }
        let may_be_reply = is_held && !judge.was_stopped;
        let mut report = judge.report(reading)?;
        if may_be_reply && !report.verdict.is_solved() && report.reading.source_code.is_none() {
            self.try_as_reply(&held, &mut report)?;
        }
        Ok(report)
    }

    /// The report on the last solution for this tower, if an output is several whole ones.
    fn judge_one_of_several(
        &self,
        transcript: &Transcript,
        reading: &Reading,
        watch: Watch,
    ) -> Result<Option<Report>> {
        let (parts, is_all) = solutions::parts(self, transcript);
        let own = parts.iter().rfind(|part| part.disks == self.disks());
        let meet_goal = || parts.iter().all(|part| self.is_goal(&self.tower(part.peg)));
        let Some(part) = own.filter(|_| is_all && parts.len() > 1 && meet_goal()) else {
            return Ok(None);
        };
        let mut checker = Checker::new(self)?;
        for line in &part.moves {
            let stated = line.stated.expect("a part holds only moves");
            checker.last_place = Some(Place {
                line: line.number,
                text: String::new(),
                span: 0..0,
            });
            if !checker.play(resolve(stated, &checker.position())) || !watch(&checker) {
                break;
            }
        }
        let reading = Reading {
            lines: Some(part.moves[0].number..=part.moves[part.moves.len() - 1].number),
            note: Some(Note::Several(parts.len())),
            passed_over: Vec::new(),
            passed_over_count: 0,
            ..reading.clone()
        };
        checker.report(reading).map(Some)
    }

    /// Takes back the failure of a text that would pass as a reply, or plainly is one.
    fn try_as_reply(&self, text: &[u8], report: &mut Report) -> Result<()> {
        let is_prose = read::is_prose(text);
        let reply = self.check(text, &Style::Reply)?;
        let is_other_list = reply.reading.lines.is_some()
            && (reply.moves, reply.verdict) != (report.moves, report.verdict);
        if reply.verdict.is_solved() || (is_prose && is_other_list) {
            report.reading.looks_like_reply |= is_prose;
            if is_prose || report.verdict != Verdict::Unreadable && report.slip.is_none() {
                let gap = report.reading.gap.clone();
                report.withdraw(Doubt::Reply, None, gap);
            }
        }
        Ok(())
    }
}
