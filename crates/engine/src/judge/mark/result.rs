//! What a program's runs amount to, and why.

use serde::Serialize;
use strum::{EnumIter, IntoStaticStr};

use crate::judge::check::{Report, Verdict};
use crate::judge::mark::words::Remark;
use crate::judge::slip::Slip;
use crate::model::error::Result;
use crate::model::language::Language;
use crate::model::peg::Peg;
use crate::model::show::quote;
use crate::model::wording::{Voice, Wording};

/// The result of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It prints a shortest solution at every size.
    Pass,
    /// Its moves are illegal, unfinished or too many, or it claims something that they contradict.
    Wrong,
    /// It prints one right solution, whatever the number of disks.
    FixedSize,
    /// Its output cannot be read with certainty.
    Unreadable,
    /// It ended with failure.
    Crashed,
    /// It had to be stopped.
    TimedOut,
    /// It could not be built, and so never ran.
    NotBuilt,
    /// Its moves do not come from a recursive function, where one was asked for.
    NotRecursive,
}

/// A program's outcome, and the evidence for it.
#[derive(Clone, Debug)]
pub struct Mark {
    pub(super) cases: Vec<Case>,
    /// How many sizes were set, whether or not all were run.
    pub(super) sizes: usize,
}

/// How a program fared at one size.
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) disks: u32,
    pub(super) fault: Option<Failing>,
    pub(super) report: Result<Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failing {
    Crashed,
    Stopped,
    Unreadable,
    /// The moves seem wrong, but the output for this many disks shows that they may be misread.
    UnreadableAt(u32),
    /// The report says what is wrong.
    Moves,
    /// The output is always the solution for this many disks.
    FixedAt(u32),
    /// The goal leaves a choice of peg, and the program chose another at a larger size.
    OtherPeg {
        here: Peg,
        usual: Tower,
    },
}

/// Where a right run left its tower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tower {
    pub disks: u32,
    pub peg: Peg,
}

/// Whether the moves reach the goal in as few as are known to be needed.
pub(super) fn is_shortest(report: &Report) -> bool {
    let fewest = report.optimum.as_ref().map(|optimum| &optimum.moves);
    report.verdict.is_solved() && fewest.is_some_and(|fewest| *fewest >= report.moves.into())
}

impl Mark {
    /// A case for each run, in their order.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    fn failure(&self) -> Option<&Case> {
        self.cases.iter().find(|case| case.fault.is_some())
    }

    /// The result, which is that of the smallest size that fails.
    pub fn outcome(&self) -> Outcome {
        self.failure().map_or(Outcome::Pass, Case::outcome)
    }

    /// The share of the sizes that pass.
    pub fn score(&self) -> f64 {
        let passes = self.cases.iter().filter(|case| case.fault.is_none());
        passes.count() as f64 / self.sizes as f64
    }

    /// The smallest number of disks at which the program fails.
    pub fn disks(&self) -> Option<u32> {
        self.failure().map(|case| case.disks)
    }

    /// The check of the output at that size, unless the output was refused.
    pub fn report(&self) -> Option<&Report> {
        self.failure()?.report()
    }

    /// The mistake in the recursion that explains a wrong program's output.
    pub fn slip(&self) -> Option<&Slip> {
        self.report()?.slip.as_ref()
    }

    /// The [reason](Case::reason) at the smallest size that fails.
    pub fn reason(&self, voice: Voice) -> Option<String> {
        self.failure()?.reason(voice.language)
    }

    /// What the person who marks should know of the reading: why an output is in doubt, or that the
    /// goal was guessed.
    pub fn note(&self, voice: Voice) -> Option<String> {
        if self.outcome() == Outcome::Unreadable {
            return Some(self.report()?.reading.note.as_ref()?.words(voice));
        }
        let report = self.cases.last()?.report()?;
        let reading = &report.reading;
        let labels = reading.labels.as_ref()?;
        let goal = labels.name(report.position.tower_peg()?).to_owned();
        let is_guess = reading.goal_is_inferred && report.verdict.is_solved();
        is_guess.then(|| Remark::GuessedGoal { goal }.words(voice))
    }
}

impl Case {
    /// The result at this size.
    pub fn outcome(&self) -> Outcome {
        match self.fault {
            None => Outcome::Pass,
            Some(Failing::Moves | Failing::OtherPeg { .. }) => Outcome::Wrong,
            Some(Failing::FixedAt(_)) => Outcome::FixedSize,
            Some(Failing::Unreadable | Failing::UnreadableAt(_)) => Outcome::Unreadable,
            Some(Failing::Crashed) => Outcome::Crashed,
            Some(Failing::Stopped) => Outcome::TimedOut,
        }
    }

    /// The check of the output, unless the output was refused.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref().ok()
    }

    /// What the output shows, in one sentence for its author, unless it passes.
    ///
    /// Of a run that crashed or was stopped, it tells only whether the moves were right till then.
    pub fn reason(&self, language: Language) -> Option<String> {
        let voice = language.into();
        let remark = match (self.fault?, &self.report) {
            (Failing::Crashed | Failing::Stopped, report) => {
                let is_right = report.as_ref().is_ok_and(is_shortest);
                is_right.then_some(Remark::RightUntilTheEnd)?
            }
            (Failing::FixedAt(disks), _) => Remark::AlwaysOneSize { disks },
            (Failing::UnreadableAt(disks), _) => Remark::UnclearElsewhere { disks },
            (_, Err(error)) => return Some(error.words(voice)),
            (Failing::OtherPeg { here, usual }, Ok(report)) => Remark::ChangesItsPeg {
                here: report.puzzle.labels().name(here).to_owned(),
                usual: report.puzzle.labels().name(usual.peg).to_owned(),
                usual_disks: usual.disks,
            },
            (_, Ok(report)) => {
                let reason = reason_in(report, voice);
                return Some(reason.unwrap_or_else(|error| error.words(voice)));
            }
        };
        Some(remark.words(voice))
    }
}

/// The one thing in a diagnosis that says most.
fn reason_in(report: &Report, voice: Voice) -> Result<String> {
    if let Some(slip) = &report.slip {
        return Ok(slip.summary(voice.language));
    }
    let diagnosis = report.diagnose(voice)?;
    let last_mark = diagnosis.marks.last();
    let parts = match (report.verdict, last_mark) {
        (Verdict::Illegal, Some((_, why))) => [diagnosis.headline, why.clone()],
        (Verdict::Unreadable, Some((place, _))) => {
            [quote(place.text.trim()), Remark::UnclearLine.words(voice)]
        }
        (_, Some((place, why))) if is_shortest(report) => [quote(place.text.trim()), why.clone()],
        _ => return Ok(diagnosis.headline),
    };
    Ok(parts.join(voice.language.pick(": ", "：")))
}

impl Outcome {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its name for a person.
    pub fn title(self, language: Language) -> &'static str {
        let chinese = match self {
            Outcome::Pass => "通过",
            Outcome::Wrong => "答案错误",
            Outcome::FixedSize => "规模固定",
            Outcome::Unreadable => "无法识别",
            Outcome::Crashed => "运行出错",
            Outcome::TimedOut => "超时",
            Outcome::NotBuilt => "编译失败",
            Outcome::NotRecursive => "未用递归",
        };
        language.pick(self.name(), chinese)
    }
}
