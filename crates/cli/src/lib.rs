//! The `hanoi` command. It converts and displays; all puzzle logic is in `hanoi-engine`.
//!
//! It is a library so that the Python package can install the same command.

// Some shared code serves only the pictures or the screens.
#![cfg_attr(not(all(feature = "pictures", feature = "screens")), allow(dead_code))]

mod args;
mod blocking;
mod children;
mod commands;
mod dialogue;
mod flags;
mod input;
mod interrupt;
mod language;
mod output;
#[cfg(target_os = "linux")]
mod pipe;
mod progress;
#[cfg(feature = "pictures")]
mod raster;
mod replay;
#[cfg(feature = "screens")]
mod screen;
mod trouble;
mod usage;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};

#[doc(hidden)] // For its fuzz target.
pub use crate::commands::mark::Submission;
use crate::commands::{Answer, Cli};

const YES: u8 = 0;
const NO: u8 = 1;
/// The exit status when a question got no answer.
const TROUBLE: u8 = 2;

/// Runs the command, and gives its exit status. The first argument is the program's name.
///
/// Call it once in a process: it takes over the standard streams and the signals.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let status = run(arguments).unwrap_or_else(|error| {
        output::remark(format_args!("hanoi: {}", trouble::words(&error)));
        TROUBLE
    });
    // Inside Python, nothing else would do this.
    let _ = io::stdout().flush();
    status
}

fn run(arguments: Vec<OsString>) -> Result<u8> {
    language::choose(language::among(&arguments))?;
    let mut hanoi = Cli::command();
    let matches = match hanoi.try_get_matches_from_mut(arguments) {
        Ok(matches) => matches,
        Err(mistake) if mistake.use_stderr() => {
            output::remark(usage::render(&mistake));
            return Ok(TROUBLE);
        }
        Err(help) => {
            output::print_styled(&usage::render(&help))?;
            return Ok(YES);
        }
    };
    let cli = Cli::from_arg_matches(&matches)?;
    language::choose(cli.lang)?;
    if let Some(command) = hanoi.find_subcommand(matches.subcommand_name().unwrap_or_default()) {
        flags::FLAGS.belong_to(command);
    }

    let is_judge = cli.is_judge();
    match cli.run() {
        Ok(Answer::Yes) => Ok(YES),
        Ok(Answer::No) => Ok(NO),
        Err(error) if !trouble::is_closed_pipe(&error) => Err(error),
        // The reader has seen enough, so nothing is said. But half a judgement is not a pass.
        Err(_) if is_judge => Ok(TROUBLE),
        Err(_) => Ok(YES),
    }
}
