//! One file a command.

mod at;
mod census;
mod check;
mod count;
mod grade;
mod locate;
mod solve;
mod tasks;

use anyhow::Result;
use clap::{Parser, Subcommand};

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
const HELP: &str = "{about}\n\nExamples:\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// The Tower of Hanoi, answered exactly at any size
#[derive(Parser)]
#[command(name = "hanoi", version, help_template = HELP, arg_required_else_help = true, max_term_width = 120)]
#[command(before_help = "  hanoi solve 3                            the classic puzzle
  hanoi solve 3 --rules adjacent --to B    neighbouring pegs only, between any two pegs
  hanoi at 64 1e10                         move K and the position after it
  hanoi explain 3                          the recurrence, and why it holds
  python hanoi.py | hanoi check 4          where a program's output goes wrong")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    At(at::At),
    Locate(locate::Locate),
    Census(census::Census),
    Check(check::Check),
    Grade(grade::Grade),
    Tasks(tasks::Tasks),
}

impl Cli {
    pub fn run(self) -> Result<Answer> {
        let answer = match self.command {
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::At(command) => command.run(),
            Command::Locate(command) => command.run(),
            Command::Census(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Tasks(command) => command.run(),
        };
        crate::progress::clear();
        answer
    }
}
