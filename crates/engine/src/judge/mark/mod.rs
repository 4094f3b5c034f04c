//! Marks a program by what it printed for several numbers of disks.
//!
//! The front end runs the program at each size of an [`Assignment`], and hands over the runs. The
//! largest run shows how the program writes, since one disk says too little. Each run is then
//! checked in that light, and the smallest that fails decides the mark.
//!
//! ```
//! use hanoi_engine::mark::{Assignment, Ending, Outcome, Run};
//! use hanoi_engine::{Options, Search};
//!
//! let assignment = Assignment::new(Options::default(), 1..=2, Search::default())?;
//! let outputs = ["A -> C", "A -> C\nA -> C\nB -> C"];
//! let runs = outputs.map(|output| Run { output: output.into(), ending: Ending::Finished });
//! let mark = assignment.mark(&runs);
//! assert_eq!((mark.outcome(), mark.disks()), (Outcome::Wrong, Some(2)));
//! # Ok::<(), hanoi_engine::Error>(())
//! ```

mod result;
pub(crate) mod words;

use std::cell::LazyCell;
use std::ops::RangeInclusive;

pub use result::{Case, Mark, Outcome};
pub use words::endless_recursion;

use crate::answer::options::Options;
use crate::answer::problem::QuestionProblem;
use crate::answer::puzzle::Puzzle;
use crate::answer::search::Search;
use crate::judge::check::{ClaimKind, Report, Verdict, WrongClaim};
use crate::judge::mark::result::{Failing, Tower, is_shortest};
use crate::judge::mark::words::MarkProblem;
use crate::judge::read::{ReadOptions, Style, decode_text};
use crate::judge::slip::{self, Slip};
use crate::model::error::{Error, Result};
use crate::model::limits::MARKED_MOVES;
use crate::model::wording::Control;

/// How many lines of an output may each hold a number that is no total.
const MOST_CONSTANTS: usize = 8;

/// One puzzle at a range of sizes.
#[derive(Clone, Debug)]
pub struct Assignment {
    options: Options,
    search: Search,
    sizes: Vec<Size>,
}

/// The puzzle at one number of disks.
#[derive(Clone, Debug)]
pub struct Size {
    puzzle: Puzzle,
    fewest_moves: u64,
}

/// What a program did at one size.
#[derive(Clone, Debug)]
pub struct Run {
    /// What it printed.
    pub output: Vec<u8>,
    /// How it ended.
    pub ending: Ending,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, and with success.
    Finished,
    /// With a failure that does no harm after the moves: a stray exit status, or the end of the
    /// input at a last "press Enter". Before the moves are done, it is a crash.
    Untidy,
    /// By itself, and with failure.
    Crashed,
    /// It had to be stopped, for its time or its output.
    Stopped,
}

impl Assignment {
    /// The puzzle of `options` for each number of disks, which takes the place of their `start`.
    pub fn new(options: Options, disks: RangeInclusive<u32>, search: Search) -> Result<Assignment> {
        if disks.is_empty() {
            let text = format!("{}..{}", disks.start(), disks.end()).into();
            return Err(Error::from(QuestionProblem::BackwardRange { text }).about(Control::Disks));
        }
        let mut assignment = Assignment {
            options,
            search,
            sizes: Vec::new(),
        };
        for disks in disks {
            assignment.sizes.push(assignment.size(disks)?);
        }
        Ok(assignment)
    }

    fn size(&self, disks: u32) -> Result<Size> {
        let options = Options {
            start: disks.to_string(),
            ..self.options.clone()
        };
        let puzzle = options.puzzle()?.with_search(self.search.clone());
        let fewest_moves = u64::try_from(puzzle.count()?.moves).unwrap_or(u64::MAX);
        if fewest_moves == 0 && disks > 0 {
            return Err(Error::from(MarkProblem::NothingToMark).about(Control::To));
        }
        if fewest_moves > MARKED_MOVES {
            return Err(Error::from(MarkProblem::TooLongToMark { disks }).about(Control::Disks));
        }
        Ok(Size {
            puzzle,
            fewest_moves,
        })
    }

    /// The sizes to run a program at, smallest first.
    pub fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// Marks the runs of one program, which go with [`sizes`](Assignment::sizes) in order.
    ///
    /// The runs may end early, with one that failed. The sizes after it earn nothing.
    ///
    /// # Panics
    ///
    /// If they end early otherwise.
    pub fn mark(&self, runs: &[Run]) -> Mark {
        assert!(runs.len() == self.sizes.len() || !runs.iter().all(Run::is_whole));
        let (mut reports, options) = self.check_all(runs);
        self.drop_constant_claims(runs, &mut reports, &options);
        let usual = reports.iter().rev().flatten().find_map(tower_of);
        let slip = slip_of(runs, &reports);
        let unreadable = unreadable_size(runs, &reports).filter(|_| slip.is_none());
        let fixed_size = LazyCell::new(|| self.fixed_size(runs));

        let mut cases = Vec::new();
        for ((size, run), mut report) in self.sizes.iter().zip(runs).zip(reports) {
            let disks = size.disks();
            let fault = match fault_of(run, &report, usual, slip.is_some()) {
                Some(Failing::Moves) if let Some(disks) = unreadable => {
                    Some(Failing::UnreadableAt(disks))
                }
                fault => fault,
            };
            let fault = fault.map(|fault| fixed_size.map_or(fault, Failing::FixedAt));
            if let Ok(report) = &mut report {
                let slip = slip.clone().filter(|_| fault == Some(Failing::Moves));
                report.slip = slip.map(|slip| slip.for_disks(disks));
            }
            cases.push(Case {
                disks,
                fault,
                report,
            });
        }
        let sizes = self.sizes.len();
        Mark { cases, sizes }
    }

    /// Checks each run, with the conventions of the largest that finished and could be read.
    fn check_all(&self, runs: &[Run]) -> (Vec<Result<Report>>, ReadOptions) {
        let mut options = ReadOptions::default();
        let mut reports = Vec::new();
        for (size, run) in self.sizes.iter().zip(runs).rev() {
            let report = size.puzzle.check_with(&run.output[..], &options);
            if let Ok(report) = &report
                && options.conventions.is_none()
                && run.is_whole()
                && report.verdict != Verdict::Unreadable
            {
                options.conventions = report.reading.conventions.clone();
            }
            reports.push(report);
        }
        reports.reverse();
        (reports, options)
    }

    /// A number that is the same at every size, such as a student's, is no claim about the moves.
    /// Its line is blanked, so that a true claim after it is still heard.
    fn drop_constant_claims(
        &self,
        runs: &[Run],
        reports: &mut [Result<Report>],
        options: &ReadOptions,
    ) {
        let mut blanks = vec![Vec::new(); runs.len()];
        for _ in 0..MOST_CONSTANTS {
            let Some(number) = constant_claim(runs, reports) else {
                return;
            };
            for (index, report) in reports.iter_mut().enumerate() {
                let Ok(report) = report else { continue };
                let Some(claim) = report.wrong_claim.take_if(|it| it.stated == Some(number)) else {
                    continue;
                };
                blanks[index].push(claim.place.line);
                let text = without_lines(&runs[index].output, &blanks[index]);
                let puzzle = &self.sizes[index].puzzle;
                if let Ok(again) = puzzle.check_with(text.as_bytes(), options) {
                    report.wrong_claim = again.wrong_claim;
                }
            }
        }
    }

    /// The number of disks for which every run printed a shortest solution, if there is one.
    fn fixed_size(&self, runs: &[Run]) -> Option<u32> {
        if runs.len() < 2 || runs.iter().any(|run| !run.is_whole()) {
            return None;
        }
        // A move takes two bytes at the least, so the shortest output bounds the search.
        let most_moves = runs.iter().map(|run| run.output.len() as u64 / 2).min()?;
        for disks in 1..=most_moves as u32 {
            let size = self.size(disks).ok()?;
            if size.fewest_moves > most_moves {
                break;
            }
            if runs.iter().all(|run| size.is_solved_by(run)) {
                return Some(disks);
            }
        }
        None
    }
}

impl Size {
    /// The number of disks.
    pub fn disks(&self) -> u32 {
        self.puzzle.disks()
    }

    /// The length of a shortest solution.
    pub fn fewest_moves(&self) -> u64 {
        self.fewest_moves
    }

    fn is_solved_by(&self, run: &Run) -> bool {
        let report = self.puzzle.check(&run.output[..], &Style::Output);
        report.is_ok_and(|report| is_shortest(&report))
    }
}

impl Run {
    /// Whether the program may have printed all that it meant to.
    fn is_whole(&self) -> bool {
        matches!(self.ending, Ending::Finished | Ending::Untidy)
    }
}

fn tower_of(report: &Report) -> Option<Tower> {
    let disks = report.puzzle.disks();
    let peg = report.position.tower_peg()?;
    (disks > 0 && is_shortest(report)).then_some(Tower { disks, peg })
}

/// The slip of the largest run that can have one. Many slips fit a small run by chance.
fn slip_of(runs: &[Run], reports: &[Result<Report>]) -> Option<Slip> {
    let mut slip = None;
    for (run, report) in runs.iter().zip(reports) {
        let report = report.as_ref().ok()?;
        // A slip shows at every size from two disks up, so one right run rules it out.
        if report.puzzle.disks() >= 2 && is_shortest(report) {
            return None;
        }
        if run.is_whole() && slip::most_moves(&report.puzzle) > 0 {
            slip = report.slip.clone();
        }
    }
    slip
}

/// The disks of the largest whole run that cannot be read, unless a larger one is right and so shows
/// how the program writes.
fn unreadable_size(runs: &[Run], reports: &[Result<Report>]) -> Option<u32> {
    let whole = runs.iter().zip(reports).filter(|(run, _)| run.is_whole());
    let largest_first = whole.rev().flat_map(|(_, report)| report);
    let mut in_doubt = largest_first.take_while(|report| !is_shortest(report));
    let report = in_doubt.find(|report| report.verdict == Verdict::Unreadable)?;
    Some(report.puzzle.disks())
}

/// The number of a wrong claim that each whole run makes, of which there are several.
fn constant_claim(runs: &[Run], reports: &[Result<Report>]) -> Option<u64> {
    let whole = runs.iter().zip(reports).filter(|(run, _)| run.is_whole());
    let claims = whole.map(|(run, report)| {
        let report = report.as_ref().ok();
        (run, report.and_then(|report| report.wrong_claim.as_ref()))
    });
    let claims: Vec<(&Run, Option<&WrongClaim>)> = claims.collect();
    let first = claims.iter().find_map(|(_, claim)| *claim)?;
    let number = possible_constant(first)?;
    // A check does not report the number where it happens to be right, or where a move is illegal.
    let is_made_by = |(run, claim): &(&Run, Option<&WrongClaim>)| {
        let is_same = |line: &str| line.trim() == first.place.text.trim();
        claim.and_then(possible_constant) == Some(number)
            || decode_text(&run.output).lines().any(is_same)
    };
    (claims.len() > 1 && claims.iter().all(is_made_by)).then_some(number)
}

/// A claim's number, if it stands before the moves, or is more than any total that is marked.
fn possible_constant(claim: &WrongClaim) -> Option<u64> {
    let number = claim.stated.filter(|_| claim.kind == ClaimKind::Total)?;
    (claim.after_moves == 0 || number > MARKED_MOVES).then_some(number)
}

fn without_lines(output: &[u8], blanks: &[u64]) -> String {
    let text = decode_text(output);
    let lines = text.split_inclusive('\n').zip(1..);
    let lines = lines.map(|(line, number)| if blanks.contains(&number) { "\n" } else { line });
    lines.collect()
}

fn fault_of(
    run: &Run,
    report: &Result<Report>,
    usual: Option<Tower>,
    has_slip: bool,
) -> Option<Failing> {
    let report = match (run.ending, report) {
        (Ending::Crashed, _) | (Ending::Untidy, Err(_)) => return Some(Failing::Crashed),
        (Ending::Stopped, _) => return Some(Failing::Stopped),
        (Ending::Finished, Err(_)) => return Some(Failing::Unreadable),
        (_, Ok(report)) => report,
    };
    let breaks_off = matches!(report.verdict, Verdict::Empty | Verdict::Unfinished) && !has_slip;
    if run.ending == Ending::Untidy && breaks_off {
        return Some(Failing::Crashed);
    }
    if report.verdict == Verdict::Unreadable {
        return Some(Failing::Unreadable);
    }
    if !is_shortest(report) || report.wrong_claim.is_some() {
        return Some(Failing::Moves);
    }
    let here = tower_of(report)?.peg;
    let usual = usual.filter(|usual| usual.peg != here)?;
    Some(Failing::OtherPeg { here, usual })
}
