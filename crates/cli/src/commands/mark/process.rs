//! Runs a program within its limits, and leaves none of its processes behind.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use hanoi_engine::decode_text;

use super::capture::Capture;
use super::scratch::bytes_in;
use crate::{children, interrupt};

/// How long to wait for the last output, in case a process that could not be killed holds a pipe.
const GRACE: Duration = Duration::from_secs(1);
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
/// A running program is measured this often.
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// For all its processes and threads together, so that it cannot starve its neighbours.
    pub processor: Duration,
    /// For standard output and standard error together.
    pub output: usize,
    pub memory: u64,
    pub disk: u64,
    pub tasks: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Termination {
    Exited(ExitStatus),
    OutOfTime,
    Flooded,
    /// It took too much of something that all programs share.
    Capped(Cap),
    /// The student's own file is not a program, for this reason.
    NotStarted(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    Processor,
    Memory,
    Disk,
    Tasks,
}

pub struct Finished {
    pub end: Termination,
    pub limits: Limits,
    pub output: Vec<u8>,
    pub errors: String,
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Running {
    child: Child,
    limits: Limits,
}

/// Makes a command the leader of a process group, where the sandbox has not.
pub fn lead_group(_command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(_command, 0);
}

impl Running {
    pub fn start(mut command: Command, limits: Limits) -> io::Result<Running> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut leftovers = interrupt::leftovers();
        let child = children::spawn(&mut command, limits.memory, limits.tasks)?;
        leftovers.programs.insert(child.id());
        Ok(Running { child, limits })
    }

    /// Waits for the end of a program that may write in these folders.
    pub fn finish(mut self, folders: &[&Path]) -> io::Result<Finished> {
        let limits = self.limits;
        let mut capture = Capture::new(&mut self.child)?;
        let mut end = self.wait(&mut capture, folders)?;
        drop(self);
        while capture.is_open() && capture.bytes() <= limits.output {
            if !capture.receive(GRACE) {
                break;
            }
        }
        if capture.bytes() > limits.output {
            end = Termination::Flooded;
        }
        let [output, errors] = capture.streams;
        Ok(Finished {
            end,
            limits,
            output,
            errors: decode_text(&errors),
        })
    }

    /// Collects output until the program exits or passes a limit.
    ///
    /// A program nearly always exits just as its streams end. So the pause between two looks at it
    /// is short after any news, and grows while there is none.
    fn wait(&mut self, capture: &mut Capture, folders: &[&Path]) -> io::Result<Termination> {
        let began = Instant::now();
        let mut measured = began;
        let mut pause = LONGEST_PAUSE;
        loop {
            let has_news = capture.receive(pause);
            let status = self.child.try_wait()?;
            // A program that fails may have met a cap that the system itself enforces.
            if status.map_or(measured.elapsed() >= LONGEST_PAUSE, |it| !it.success()) {
                if let Some(cap) = self.cap_met(capture, folders) {
                    return Ok(Termination::Capped(cap));
                }
                measured = Instant::now();
            }
            if let Some(status) = status {
                return Ok(Termination::Exited(status));
            }
            if capture.bytes() > self.limits.output {
                return Ok(Termination::Flooded);
            }
            if began.elapsed() > self.limits.time {
                return Ok(Termination::OutOfTime);
            }
            pause = if has_news && !capture.is_open() {
                SHORTEST_PAUSE
            } else {
                LONGEST_PAUSE.min(pause * 3 / 2)
            };
        }
    }

    fn cap_met(&self, capture: &Capture, folders: &[&Path]) -> Option<Cap> {
        let usage = children::usage(self.child.id());
        let stored = folders.iter().map(|folder| bytes_in(folder));
        // A file that has been removed, and is still open, shows only in the bytes written.
        let written = usage.written.saturating_sub(capture.bytes() as u64);
        let disk = stored.fold(0, u64::saturating_add).max(written);
        let caps = [
            (Cap::Tasks, usage.tasks >= self.limits.tasks),
            (Cap::Memory, usage.memory >= self.limits.memory),
            (Cap::Disk, disk >= self.limits.disk),
            (Cap::Processor, usage.processor >= self.limits.processor),
        ];
        caps.into_iter().find_map(|(cap, met)| met.then_some(cap))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        children::kill_group(self.child.id());
        let _ = self.child.kill();
        let _ = self.child.wait();
        let mut leftovers = interrupt::leftovers();
        leftovers.programs.remove(&self.child.id());
        children::kill_orphans(&leftovers.programs);
    }
}
