//! What a program prints, taken from both its streams as it comes.

use std::io;
use std::process::Child;
use std::thread;
use std::time::Duration;

use pipes::Pipes;

const PORTION_BYTES: usize = 16 << 10;

pub struct Capture {
    pipes: Pipes,
    open_streams: u8,
    /// Standard output and standard error.
    pub streams: [Vec<u8>; 2],
}

/// The index of a stream, and some bytes from it or none at its end.
type Portion = (usize, Vec<u8>);

impl Capture {
    pub fn new(child: &mut Child) -> io::Result<Capture> {
        let output = child.stdout.take().expect("standard output is piped");
        let errors = child.stderr.take().expect("standard error is piped");
        Ok(Capture {
            pipes: Pipes::new(output, errors)?,
            open_streams: 2,
            streams: Default::default(),
        })
    }

    pub fn bytes(&self) -> usize {
        self.streams.iter().map(Vec::len).sum()
    }

    pub fn is_open(&self) -> bool {
        self.open_streams > 0
    }

    /// Takes in one portion. False if none came in that time.
    pub fn receive(&mut self, time: Duration) -> bool {
        if !self.is_open() {
            thread::sleep(time);
            return false;
        }
        let Some((stream, bytes)) = self.pipes.next(time) else {
            return false;
        };
        self.open_streams -= u8::from(bytes.is_empty());
        self.streams[stream].extend(bytes);
        true
    }
}

/// Waits for some bytes. A pipe that fails has ended.
fn read_some(pipe: &mut impl io::Read) -> Vec<u8> {
    let mut buffer = [0; PORTION_BYTES];
    let length = pipe.read(&mut buffer).unwrap_or(0);
    buffer[..length].to_vec()
}

#[cfg(unix)]
mod pipes {
    use std::io::{self, PipeReader};
    use std::os::fd::OwnedFd;
    use std::process::{ChildStderr, ChildStdout};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};

    use super::{Portion, read_some};

    /// Those that have not ended, with their indices.
    pub struct Pipes(Vec<(usize, PipeReader)>);

    impl Pipes {
        pub fn new(output: ChildStdout, errors: ChildStderr) -> io::Result<Pipes> {
            let pipes = [OwnedFd::from(output), errors.into()].map(PipeReader::from);
            Ok(Pipes(pipes.into_iter().enumerate().collect()))
        }

        pub fn next(&mut self, time: Duration) -> Option<Portion> {
            let pipes = self.0.iter();
            let watched = pipes.map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN));
            let mut watched: Vec<PollFd> = watched.collect();
            poll(&mut watched, Some(&time.try_into().ok()?)).ok()?;
            let ready = watched.iter().position(|it| !it.revents().is_empty())?;
            // It goes to the back, so that a flood on one cannot hide the other.
            let (stream, mut pipe) = self.0.remove(ready);
            let bytes = read_some(&mut pipe);
            self.0.extend((!bytes.is_empty()).then_some((stream, pipe)));
            Some((stream, bytes))
        }
    }
}

/// Windows cannot wait on two pipes at once, so each has a thread.
#[cfg(not(unix))]
mod pipes {
    use std::io::{self, Read};
    use std::process::{ChildStderr, ChildStdout};
    use std::sync::mpsc;
    use std::thread;
    use std::time::Duration;

    use super::{Portion, read_some};

    pub struct Pipes(mpsc::Receiver<Portion>);

    impl Pipes {
        pub fn new(output: ChildStdout, errors: ChildStderr) -> io::Result<Pipes> {
            let (sender, portions) = mpsc::sync_channel(16);
            let pipes: [Box<dyn Read + Send>; 2] = [Box::new(output), Box::new(errors)];
            for (stream, mut pipe) in pipes.into_iter().enumerate() {
                let sender = sender.clone();
                thread::Builder::new().spawn(move || {
                    loop {
                        let bytes = read_some(&mut pipe);
                        let has_ended = bytes.is_empty();
                        if sender.send((stream, bytes)).is_err() || has_ended {
                            break;
                        }
                    }
                })?;
            }
            Ok(Pipes(portions))
        }

        pub fn next(&mut self, time: Duration) -> Option<Portion> {
            self.0.recv_timeout(time).ok()
        }
    }
}
