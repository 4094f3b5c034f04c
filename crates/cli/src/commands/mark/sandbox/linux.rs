//! Confinement by the kernel, with no privilege and nothing to install.
//!
//! | Means | Keeps a program from |
//! |---|---|
//! | Landlock | other files, and the memory, environment and signals of other processes |
//! | a session of its own | the terminal |
//! | seccomp | the network, and what else Landlock does not cover: see [`super::calls`] |
//! | resource limits | outrunning the measure that is taken of it as it runs |

#![allow(unsafe_code)]

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::mpsc;
use std::{io, thread};

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::fs::Mode;
use rustix::process::{self, Resource, Rlimit, Signal, Uid};
use rustix::thread::{self as rights, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

use super::{Access, Gap, Start, calls};
use crate::commands::mark::process::{Limits, Running};

/// The version of Landlock that is asked for. An older kernel gives what it has.
const LANDLOCK: ABI = ABI::V6;
/// The first of a range of user ids that systemd leaves unused.
const SPARE_USERS: u32 = 0x7000_0000;
const OPEN_FILES: u64 = 1024;

pub struct Walls {
    /// Absent if the kernel takes no filter.
    filters: Option<Filters>,
    guards_files: bool,
    guards_signals: bool,
    /// Whether a user namespace has its own count of processes, as it has since Linux 5.14.
    counts_by_namespace: bool,
    free_memory: u64,
}

/// The kernel takes a millisecond to compile the main filters. So one thread installs them once, and
/// starts every program, which inherits them.
struct Filters {
    starter: mpsc::Sender<Box<dyn FnOnce() + Send>>,
    /// A program installs this one itself, once it has a session.
    last: BpfProgram,
}

impl Filters {
    fn new(guards_signals: bool) -> Option<Filters> {
        let inherited = calls::filters(guards_signals)?;
        let (starter, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        let (report, outcome) = mpsc::channel();
        let serve = move || {
            let _ = report.send(inherited.iter().try_for_each(install));
            jobs.into_iter().for_each(|job| job());
        };
        thread::Builder::new().spawn(serve).ok()?;
        outcome.recv().ok()?.ok()?;
        let last = calls::group_filter()?;
        Some(Filters { starter, last })
    }
}

impl Walls {
    pub fn new() -> Walls {
        let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let has = |version| {
            required()
                .handle_access(AccessFs::from_all(version))
                .is_ok()
        };
        let guards_signals = has(ABI::V6);
        Walls {
            filters: Filters::new(guards_signals),
            guards_files: has(ABI::V1),
            guards_signals,
            counts_by_namespace: has(ABI::V2),
            free_memory: hanoi_machine::free_memory(),
        }
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let has_filters = self.filters.is_some();
        let gaps = [
            (!self.guards_files || !has_filters).then_some(Gap::Files),
            (!has_filters).then_some(Gap::Network),
            (!self.guards_signals).then_some(Gap::Signals),
        ];
        gaps.into_iter().flatten().collect()
    }

    pub fn enclose(
        &self,
        command: &mut Command,
        access: &Access,
        limits: Limits,
    ) -> io::Result<()> {
        let mut ruleset = Some(ruleset(access).map_err(io::Error::other)?);
        let last_filter = self.filters.as_ref().map(|filters| filters.last.clone());
        let counts_by_namespace = self.counts_by_namespace;
        // Java and Go map far more than they use, and Java's share grows with the machine.
        let mapped = (4 * limits.memory).max(self.free_memory / 8);
        let confine = move || {
            process::setsid()?;
            keep_back_inherited_files();
            // See `calls` for why every new file is private.
            process::umask(Mode::RWXG | Mode::RWXO);
            if become_a_spare_user().is_ok() || counts_by_namespace && enter_a_namespace().is_ok() {
                cap(Resource::Nproc, limits.tasks)?;
            }
            drop_capabilities()?;
            cap(Resource::Data, mapped)?;
            cap(Resource::Fsize, limits.disk)?;
            cap(Resource::Nofile, OPEN_FILES)?;
            cap(Resource::Core, 0)?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Some(ruleset) = ruleset.take() {
                ruleset.restrict_self().map_err(|_| io::ErrorKind::Other)?;
            }
            last_filter.iter().try_for_each(install)
        };
        // SAFETY: the closure only makes system calls. It allocates nothing and takes no lock.
        unsafe { command.pre_exec(confine) };
        Ok(())
    }

    pub fn start(&self, start: impl Start) -> io::Result<Running> {
        let Some(filters) = &self.filters else {
            return start();
        };
        let (sender, started) = mpsc::channel();
        let _ = filters
            .starter
            .send(Box::new(move || drop(sender.send(start()))));
        started.recv().map_err(io::Error::other)?
    }
}

fn ruleset(access: &Access) -> Result<RulesetCreated, RulesetError> {
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    let (read, all) = (AccessFs::from_read(LANDLOCK), AccessFs::from_all(LANDLOCK));
    Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(&access.read, read))?
        .add_rules(path_beneath_rules(&access.write, all & !devices))?
        .add_rules(path_beneath_rules(["/dev/null"], all))
}

fn install(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(|_| io::ErrorKind::Other.into())
}

/// Closes, at the start of the program, any file that the user's shell left open.
fn keep_back_inherited_files() {
    // SAFETY: this closes nothing now. A kernel that is too old for it has no Landlock either.
    unsafe {
        libc::syscall(
            libc::SYS_close_range,
            3,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    };
}

/// Root's processes cannot be capped, so root runs each program as a user that nothing else is.
/// That user still reaches root's tools, as far as Landlock allows.
fn become_a_spare_user() -> io::Result<()> {
    let user = Uid::from_raw(SPARE_USERS + process::getpid().as_raw_pid().cast_unsigned());
    rights::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
    rights::set_thread_res_uid(user, user, user)?;
    Ok(())
}

/// Anyone else gets a count of processes that is not shared with all that they run.
fn enter_a_namespace() -> io::Result<()> {
    // SAFETY: a new user namespace leaves the open files as they are.
    Ok(unsafe { rights::unshare_unsafe(rights::UnshareFlags::NEWUSER) }?)
}

/// Keeps at most the right to pass over the owners of files.
fn drop_capabilities() -> io::Result<()> {
    let kept = rights::capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: kept,
    };
    rights::set_capabilities(None, sets)?;
    if !kept.is_empty() {
        rights::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(())
}

fn cap(resource: Resource, most: u64) -> io::Result<()> {
    let allowed = process::getrlimit(resource).maximum;
    let most = Some(most.min(allowed.unwrap_or(most)));
    let limit = Rlimit {
        current: most,
        maximum: most,
    };
    Ok(process::setrlimit(resource, limit)?)
}
