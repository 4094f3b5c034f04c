//! One file a command.

mod at;
mod census;
mod check;
mod count;
#[cfg(feature = "pictures")]
mod draw;
mod explain;
mod grade;
mod locate;
pub mod mark;
#[cfg(feature = "screens")]
mod play;
mod setup;
mod solve;
mod summary;
mod tasks;
#[cfg(feature = "screens")]
mod watch;

use anyhow::Result;
use clap::{Parser, Subcommand};
use hanoi_engine::Language;

use crate::args::parsed;
use crate::language::pick;

/// The answer to a well-formed question, which becomes the exit status.
pub enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Answer {
        if yes { Answer::Yes } else { Answer::No }
    }
}

/// Help that leads with the examples in a command's `before_help`.
const HELP: &str =
    "{about}\n\nExamples:\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

const EXAMPLES: &str = "  hanoi solve 3                            the classic puzzle
  hanoi solve 3 --rules adjacent --to B    neighbouring pegs only, between any two pegs
  hanoi at 64 1e10                         move K and the position after it
  hanoi explain 3                          the recurrence, and why it holds
  python hanoi.py | hanoi check 4          where a program's output goes wrong";

const CHINESE_EXAMPLES: &str = "  hanoi solve 3 --lang zh                  经典汉诺塔
  hanoi solve 3 --rules adjacent --to B    只能移到相邻的柱子，起点和终点任选
  hanoi at 64 1e10                         第 K 步和此后的局面
  hanoi explain 3                          递推式及其推导
  python hanoi.py | hanoi check 4          检查程序的输出错在哪里";

#[derive(Parser)]
#[command(
    name = "hanoi",
    version,
    arg_required_else_help = true,
    max_term_width = 120
)]
#[command(about = pick(
    "The Tower of Hanoi, answered exactly at any size",
    "汉诺塔：任意规模，精确求解",
))]
#[command(help_template = HELP, before_help = pick(EXAMPLES, CHINESE_EXAMPLES))]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    #[arg(long, global = true, display_order = 100, value_parser = parsed::<Language>)]
    #[arg(help = pick(
        "en or zh [default: HANOI_LANG, or else the system's language]",
        "语言：en（英文）或 zh（中文） [默认: HANOI_LANG，否则跟随系统]",
    ))]
    pub lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    At(at::At),
    Explain(explain::Explain),
    Check(check::Check),
    Mark(mark::Mark),
    #[cfg(feature = "screens")]
    Watch(watch::Watch),
    #[cfg(feature = "screens")]
    Play(play::Play),
    #[cfg(feature = "pictures")]
    Draw(draw::Draw),
    Locate(locate::Locate),
    Census(census::Census),
    Tasks(tasks::Tasks),
    Grade(grade::Grade),
    Summary(summary::Summary),
    Completions(setup::Completions),
    Man(setup::Man),
}

impl Cli {
    /// Whether the exit status is a verdict on the input.
    pub fn is_judge(&self) -> bool {
        matches!(self.command, Command::Check(_) | Command::Grade(_))
    }

    pub fn run(self) -> Result<Answer> {
        let answer = match self.command {
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::At(command) => command.run(),
            Command::Locate(command) => command.run(),
            Command::Census(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Mark(command) => command.run(),
            Command::Explain(command) => command.run(),
            #[cfg(feature = "screens")]
            Command::Watch(command) => command.run(),
            #[cfg(feature = "screens")]
            Command::Play(command) => command.run(),
            #[cfg(feature = "pictures")]
            Command::Draw(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Summary(command) => command.run(),
            Command::Tasks(command) => command.run(),
        };
        crate::progress::clear();
        answer
    }
}
