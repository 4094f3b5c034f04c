use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::Args;
use hanoi_engine::notation::{
    QuerySlot, StepWriter, all_peg_lines, numeral, ordinal, parse_steps, peg_lines,
};
use hanoi_engine::wording::Control;
use hanoi_engine::{Count, Puzzle, Queries, Query, Solution, Step};

use super::{Answer, HELP};
use crate::args::PuzzleArgs;
use crate::dialogue::{self, Answers, Respondent};
use crate::language::{self, pick, say};
use crate::{output, progress};

/// A step of so many disks is found within a moment.
const QUICK_DISKS: u32 = 1000;

type Steps = RangeInclusive<Count>;

#[derive(Args)]
#[command(about = pick(
    "Print move K and the position after it, without playing the moves before it",
    "不必模拟前面的步骤，直接求第 K 步和此后的局面",
))]
#[command(help_template = HELP, before_help = "  hanoi at 4 10
  hanoi at 64 1e10 \"2^63\" --json
  hanoi at 3 2..5 --rules adjacent --format arrow
  hanoi at - --input \"{start} {step}\" --format \"{disk} {from} {to} {heights}\"")]
pub struct At {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[arg(value_name = "K", allow_negative_numbers = true)]
    #[arg(help = pick(
        "Steps, or ranges such as 2..5, where 0 is the start; `-` reads them from standard input",
        "第几步，或 2..5 这样的范围，0 表示初始局面；`-` 表示从标准输入读取",
    ))]
    steps: Vec<String>,

    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    #[arg(help = pick(
        "With `-`, each line is a whole query, from {start} {from} {to} {pegs} {step}",
        "与 `-` 连用：每行是一个完整的询问，由 {start} {from} {to} {pegs} {step} 组成",
    ))]
    input: Option<String>,

    #[arg(long, allow_hyphen_values = true, conflicts_with = "json")]
    #[arg(help = pick(
        "A format of `solve`, or a template of {step} {disk} {from} {to} {disk_move} {position} \
         {heights} {onto}",
        "`solve` 的某种格式，或含有 {step} {disk} {from} {to} {disk_move} {position} \
         {heights} {onto} 的模板",
    ))]
    format: Option<String>,

    #[arg(long)]
    #[arg(help = pick(
        "Print one JSON object a step",
        "每一步输出一个 JSON 对象",
    ))]
    json: bool,
}

impl At {
    pub fn run(self) -> Result<Answer> {
        let reads_start = self.puzzle.reads_start();
        ensure!(
            reads_start || !self.steps.is_empty(),
            pick(
                "give the step K, as in `hanoi at 4 10`",
                "请给出步号 K，例如 `hanoi at 4 10`",
            )
        );
        // `None` stands for standard input.
        let mut arguments = Vec::new();
        for argument in &self.steps {
            let is_number = !dialogue::is_dash(argument);
            arguments.push(is_number.then(|| parse_steps(argument)).transpose()?);
        }
        let reads_steps = arguments.is_empty() || arguments.contains(&None);
        let slots = [
            (QuerySlot::Start, reads_start),
            (QuerySlot::Step, reads_steps),
        ];
        let template =
            dialogue::template(self.input.as_deref(), &slots, reads_start || reads_steps)?;
        let given: Vec<Steps> = arguments.iter().flatten().cloned().collect();

        dialogue::print_answers(|out| {
            let queries = self.puzzle.queries(out)?;
            let mut stepper = Stepper {
                printer: StepPrinter {
                    out,
                    style: self.style(&queries)?,
                    text: Vec::new(),
                    has_presumed: false,
                },
                queries,
                of_every_line: if reads_start { &given } else { &[] },
                splits_lines: !reads_start && self.input.is_none(),
            };
            if reads_start || (self.input.is_some() && given.is_empty()) {
                dialogue::answer_lines(out, &template, &mut stepper)?;
            } else {
                // The arguments are all checked first, so that trouble with one leaves nothing on
                // standard output.
                let (puzzle, solution) = stepper.queries.solve(&Query::default())?;
                let (puzzle, solution) = (puzzle.clone(), solution.clone());
                for steps in &given {
                    stepper.printer.admit(&solution, steps)?;
                }
                for argument in arguments {
                    match argument {
                        Some(steps) => stepper.printer.print_each(&puzzle, &solution, steps)?,
                        None => dialogue::answer_lines(out, &template, &mut stepper)?,
                    }
                }
            }
            stepper.printer.finish()?;
            Ok(Answer::Yes)
        })
    }

    fn style(&self, queries: &Queries) -> Result<Style> {
        Ok(match &self.format {
            Some(format) => {
                let writer = StepWriter::new(format, &queries.labels()?);
                Style::Format(writer.map_err(|error| error.about(Control::Format))?)
            }
            None if self.json => Style::Json,
            None => Style::Sentences {
                has_begun: false,
                may_shorten: io::stdout().is_terminal(),
            },
        })
    }
}

struct Stepper<'a> {
    queries: Queries<'a>,
    printer: StepPrinter<'a>,
    /// The steps that the arguments ask of each start that is read.
    of_every_line: &'a [Steps],
    /// Whether a line is nothing but steps, and so may hold several.
    splits_lines: bool,
}

impl<'a> Respondent<'a> for Stepper<'a> {
    fn queries(&mut self) -> &mut Queries<'a> {
        &mut self.queries
    }

    fn answer(&mut self, query: &Query) -> Result<()> {
        let (puzzle, solution) = self.queries.solve(query)?;
        for steps in self.of_every_line {
            self.printer.print_each(puzzle, solution, steps.clone())?;
        }
        let Some(text) = query.step else {
            return Ok(());
        };
        // Nearly every line has one plain number.
        if let Ok(number) = atoi_simd::parse_pos::<u64, false>(text.as_bytes()) {
            return self.printer.print(puzzle, solution, number.into());
        }
        let is_separator = |character: char| self.splits_lines && character.is_whitespace();
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            self.printer
                .print_each(puzzle, solution, parse_steps(word)?)?;
        }
        Ok(())
    }
}

enum Style {
    /// A crowded peg is shortened only on a terminal, so that a saved position reads back.
    Sentences {
        has_begun: bool,
        may_shorten: bool,
    },
    Json,
    Format(StepWriter),
}

struct StepPrinter<'a> {
    out: &'a Answers,
    style: Style,
    /// Room for the text of one step.
    text: Vec<u8>,
    has_presumed: bool,
}

impl StepPrinter<'_> {
    fn admit(&self, solution: &Solution, steps: &Steps) -> Result<()> {
        solution.admit(steps.end())?;
        if let Style::Format(writer) = &self.style {
            writer.admit(steps.start())?;
        }
        Ok(())
    }

    fn print_each(&mut self, puzzle: &Puzzle, solution: &Solution, steps: Steps) -> Result<()> {
        self.admit(solution, &steps)?;
        let (mut number, last) = steps.into_inner();
        while number < last {
            self.print(puzzle, solution, number.clone())?;
            number += 1u8;
        }
        self.print(puzzle, solution, last)
    }

    fn print(&mut self, puzzle: &Puzzle, solution: &Solution, number: Count) -> Result<()> {
        let out = &mut *self.out.borrow_mut();
        if puzzle.disks() > QUICK_DISKS {
            out.flush()?;
        }
        let step = solution.at(number)?;
        if puzzle.pegs() > 3 {
            progress::clear();
            output::note_if_presumed(solution.is_proved() || self.has_presumed);
            self.has_presumed |= !solution.is_proved();
        }
        match &mut self.style {
            Style::Json => output::json_line(out, &step.to_json(puzzle.labels()))?,
            Style::Format(writer) => {
                self.text.clear();
                writer.write(&step, &mut self.text)?;
                out.write_all(&self.text)?;
            }
            Style::Sentences {
                has_begun,
                may_shorten,
            } => {
                if std::mem::replace(has_begun, true) {
                    writeln!(out)?;
                }
                let mut lines = sentences(puzzle, solution.length(), &step);
                let pegs = if *may_shorten {
                    peg_lines
                } else {
                    all_peg_lines
                };
                lines.extend(pegs(&step.position, puzzle.labels()));
                for line in lines {
                    writeln!(out, "{line}")?;
                }
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        self.text.clear();
        if let Style::Format(writer) = &self.style {
            writer.finish(&mut self.text);
        }
        Ok(self.out.borrow_mut().write_all(&self.text)?)
    }
}

/// The lines that come before the pegs.
fn sentences(puzzle: &Puzzle, total: &Count, step: &Step) -> Vec<String> {
    let language = language::current();
    let number = language.number(&step.number);
    let total = language.number(total);
    let mut lines = Vec::new();
    if let Some(made) = step.last_move {
        let disk = made.disk;
        let from = puzzle.labels().name(made.from);
        let to = puzzle.labels().name(made.to);
        let nth = ordinal(&step.disk_move);
        let times = language.number(&step.disk_move);
        lines.push(say!(
            "Move {number} of {total}",
            "第 {number} 步，共 {total} 步"
        ));
        lines.push(say!(
            "Disk {disk} from {from} to {to}, its {nth} move",
            "把 {disk} 号圆盘从 {from} 移到 {to}，这是它的第 {times} 次移动"
        ));
    } else {
        lines.push(say!(
            "Step 0 of {total}: the start",
            "第 0 步，共 {total} 步：初始局面"
        ));
    }
    if let Some(base) = puzzle.rules().radix()
        && puzzle.tower_pegs().is_some()
    {
        let digits = numeral(&step.number, base, puzzle.disks());
        lines.push(match base {
            2 => say!("In binary: {digits}", "二进制：{digits}"),
            _ => say!("In ternary: {digits}", "三进制：{digits}"),
        });
    }
    lines
}
