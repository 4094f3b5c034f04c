//! The machine that the programs share. What one of them does to it must cost only its own row.

use std::ffi::OsStr;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use anyhow::{Context, Result};

use super::process::{self, Finished, Limits, Running, Termination};
use super::sandbox::{Access, Sandbox};
use super::scratch::{self, Scratch};
use crate::language::say;
use crate::trouble;

/// With less room than this on the scratch disk, a failure may not be the student's.
const LEAST_ROOM: u64 = 16 << 20;

pub struct Host {
    sandbox: Option<Sandbox>,
    /// Held for reading by each student who is marked beside others.
    turns: RwLock<()>,
    /// How often a program has met a cap, or the disk has been found full.
    disturbances: AtomicUsize,
}

/// One build or one run.
pub struct Launch<'a> {
    pub command: Command,
    /// Whether the command is the student's own file, and not a tool.
    pub is_students: bool,
    pub variables: Vec<(&'static str, &'a OsStr)>,
    pub input: Option<&'a Path>,
    pub access: Access<'a>,
    pub limits: Limits,
}

impl Host {
    pub fn new(sandbox: Option<Sandbox>) -> Host {
        Host {
            sandbox,
            turns: RwLock::default(),
            disturbances: AtomicUsize::new(0),
        }
    }

    /// Does one student's work beside others, and again alone if they may have spoilt it.
    pub fn fairly<T>(&self, work: impl Fn() -> Result<T>, passes: fn(&T) -> bool) -> Result<T> {
        let shared = self.turns.read().unwrap_or_else(PoisonError::into_inner);
        let before = self.disturbances.load(Ordering::SeqCst);
        if let Ok(result) = work()
            && (passes(&result) || self.disturbances.load(Ordering::SeqCst) == before)
        {
            return Ok(result);
        }
        drop(shared);
        let _alone = self.turns.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Runs a command in a new scratch folder. What is no fault of the student's is an error.
    pub fn run(&self, mut launch: Launch) -> Result<Finished> {
        let folder = Scratch::new()?;
        let command = &mut launch.command;
        match &self.sandbox {
            Some(sandbox) => {
                sandbox.enclose(command, folder.path(), &launch.access, launch.limits)?
            }
            None => process::lead_group(command),
        }
        let input = launch.input.map(File::open).transpose()?;
        command.stdin(input.map_or_else(Stdio::null, Stdio::from));
        command.current_dir(folder.path()).envs(launch.variables);

        let tool = command.get_program().display().to_string();
        let start = move || Running::start(launch.command, launch.limits);
        let started = match &self.sandbox {
            Some(sandbox) => sandbox.start(start),
            None => start(),
        };
        let running = match started {
            Ok(running) => running,
            Err(error) if launch.is_students && !is_shortage(error.kind()) => {
                return Ok(Finished {
                    end: Termination::NotStarted(trouble::words(&error.into())),
                    limits: launch.limits,
                    output: Vec::new(),
                    errors: String::new(),
                });
            }
            Err(error) => {
                return Err(error).context(say!("cannot start {tool}", "无法启动 {tool}"));
            }
        };
        let finished = running.finish(&[folder.path()])?;
        match finished.end {
            Termination::Exited(status) if status.success() => {}
            Termination::Capped(_) => self.note_disturbance(),
            _ => self.require_room(folder.path(), launch.input.is_none())?,
        }
        Ok(finished)
    }

    fn note_disturbance(&self) {
        self.disturbances.fetch_add(1, Ordering::SeqCst);
    }

    /// Fails if the disk is full, unless it is the student's own program that has filled it.
    fn require_room(&self, folder: &Path, is_build: bool) -> Result<()> {
        let room = hanoi_machine::free_disk(folder).unwrap_or(u64::MAX);
        if room >= LEAST_ROOM {
            return Ok(());
        }
        self.note_disturbance();
        if !is_build && room.saturating_add(scratch::bytes_in(folder)) >= LEAST_ROOM {
            return Ok(());
        }
        Err(std::io::Error::from(ErrorKind::StorageFull)).with_context(scratch::cannot_use)
    }
}

/// Whether a command could not start for want of something, or because its sandbox failed.
fn is_shortage(kind: ErrorKind) -> bool {
    matches!(
        kind,
        ErrorKind::WouldBlock | ErrorKind::OutOfMemory | ErrorKind::InvalidInput
    )
}
