//! What a student's program may see and do.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod linux;
mod readable;

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

#[cfg(target_os = "linux")]
use linux::Walls;
pub use readable::Readable;

use super::process::{Limits, Running};
use crate::language::{pick, say};

/// The variables that tools need to find themselves. Any other may hold a secret.
const PASSED_ON: &str = "PATH LD_LIBRARY_PATH JAVA_HOME PYENV_VERSION RUSTUP_TOOLCHAIN \
    SystemRoot SystemDrive ComSpec PATHEXT APPDATA INCLUDE LIB";
/// Folders in which tools look for their own files, with their usual places in the user's home.
const TOOL_HOMES: [(&str, &str); 2] = [("RUSTUP_HOME", ".rustup"), ("PYTHONUSERBASE", ".local")];
/// The variables that name where a program may write.
const SCRATCH_VARIABLES: [&str; 6] = [
    "HOME",
    "TMPDIR",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "LOCALAPPDATA",
];

pub struct Sandbox {
    walls: Walls,
    readable: Vec<PathBuf>,
    environment: Vec<(&'static str, OsString)>,
}

/// The paths that are open to one command, besides the tools.
pub struct Access<'a> {
    pub read: Vec<&'a Path>,
    pub write: Vec<&'a Path>,
}

pub trait Start: FnOnce() -> io::Result<Running> + Send + 'static {}
impl<F: FnOnce() -> io::Result<Running> + Send + 'static> Start for F {}

/// A harm that this system cannot prevent.
#[derive(Clone, Copy)]
enum Gap {
    Files,
    Network,
    Signals,
    #[cfg(not(any(target_os = "linux", windows)))]
    Memory,
}

impl Sandbox {
    pub fn new(mut readable: Readable) -> Sandbox {
        let names = PASSED_ON.split(' ');
        let passed_on = names.filter_map(|name| Some((name, env::var_os(name)?)));
        let mut environment: Vec<_> = passed_on.collect();
        environment.push(("LANG", "C.UTF-8".into()));
        for (name, usual) in TOOL_HOMES {
            let usual = env::home_dir().map(|home| home.join(usual));
            let folder = env::var_os(name).map(PathBuf::from).or(usual);
            if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
                readable.add_tool_home(&folder);
                environment.push((name, folder.into()));
            }
        }
        Sandbox {
            walls: Walls::new(),
            readable: readable.into_paths(),
            environment,
        }
    }

    /// What is left open here, if anything is.
    pub fn warning(&self) -> Option<String> {
        let gaps = self.walls.gaps().into_iter().map(|gap| match gap {
            Gap::Files => pick("read and change your files", "读取和修改你的文件"),
            Gap::Network => pick("reach the network", "访问网络"),
            Gap::Signals => pick("stop your other programs", "终止你的其他程序"),
            #[cfg(not(any(target_os = "linux", windows)))]
            Gap::Memory => pick("use up memory and processes", "耗尽内存和进程"),
        });
        let gaps = gaps.collect::<Vec<_>>().join(pick("; ", "、"));
        (!gaps.is_empty()).then(|| {
            say!(
                "this system cannot wholly confine the programs, and they can still: {gaps}",
                "这个系统无法完全隔离学生的程序，它们仍然可以{gaps}",
            )
        })
    }

    /// Confines a command that has no variables yet, and that will run in the folder `scratch`.
    pub fn enclose(
        &self,
        command: &mut Command,
        scratch: &Path,
        access: &Access,
        limits: Limits,
    ) -> io::Result<()> {
        command.env_clear().envs(self.environment.iter().cloned());
        command.envs(SCRATCH_VARIABLES.map(|name| (name, scratch)));
        let tools = self.readable.iter().map(PathBuf::as_path);
        let access = Access {
            read: tools.chain(access.read.iter().copied()).collect(),
            write: [&access.write[..], &[scratch]].concat(),
        };
        self.walls.enclose(command, &access, limits)
    }

    /// Starts a command that has been enclosed. It is wholly confined only if it is started here.
    pub fn start(&self, start: impl Start) -> io::Result<Running> {
        self.walls.start(start)
    }
}

/// Without Linux, a program only loses the user's variables, and is held to the caps that can be.
#[cfg(not(target_os = "linux"))]
struct Walls;

#[cfg(not(target_os = "linux"))]
impl Walls {
    fn new() -> Walls {
        Walls
    }

    fn gaps(&self) -> Vec<Gap> {
        vec![
            Gap::Files,
            Gap::Network,
            Gap::Signals,
            #[cfg(not(windows))]
            Gap::Memory,
        ]
    }

    fn enclose(&self, command: &mut Command, _: &Access, _: Limits) -> io::Result<()> {
        super::process::lead_group(command);
        Ok(())
    }

    fn start(&self, start: impl Start) -> io::Result<Running> {
        start()
    }
}
