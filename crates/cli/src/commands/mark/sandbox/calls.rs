//! The system calls that reach outside a scratch folder, and that Landlock does not cover.

use std::collections::BTreeMap;
use std::{env, process};

use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

/// A call, and perhaps a test of one of its arguments, by position.
type Syscall = (c_long, Option<(u8, SeccompCmpOp, u64)>);

const REFUSED: &[Syscall] = &[
    // The network, and servers on this machine. A pair for datagrams can send to any of those.
    (libc::SYS_socket, None),
    (
        libc::SYS_socketpair,
        Some((1, MaskedEq(0b1110), libc::SOCK_DGRAM as u64)),
    ),
    (libc::SYS_io_uring_setup, None),
    // Keys, and shared memory and queues, which outlive a program.
    (libc::SYS_add_key, None),
    (libc::SYS_keyctl, None),
    (libc::SYS_request_key, None),
    (libc::SYS_mq_open, None),
    (libc::SYS_mq_unlink, None),
    (libc::SYS_msgctl, None),
    (libc::SYS_msgget, None),
    (libc::SYS_semctl, None),
    (libc::SYS_semget, None),
    (libc::SYS_shmat, None),
    (libc::SYS_shmctl, None),
    (libc::SYS_shmget, None),
    // The limits and priorities of other processes.
    (libc::SYS_prlimit64, Some((0, Ne, 0))),
    (libc::SYS_sched_setaffinity, Some((0, Ne, 0))),
    (libc::SYS_sched_setattr, None),
    (libc::SYS_sched_setscheduler, None),
    (libc::SYS_setpriority, None),
    (libc::SYS_ioprio_set, None),
    // Changes to a file by its name alone.
    (libc::SYS_truncate, None),
    (libc::SYS_setxattr, None),
    (libc::SYS_lsetxattr, None),
    (libc::SYS_removexattr, None),
    (libc::SYS_lremovexattr, None),
    (SETXATTRAT, None),
    (REMOVEXATTRAT, None),
];

/// Calls that ordinary tools make. They seem to succeed, and do nothing.
const IGNORED: &[Syscall] = &[
    // This would take room on the disk beyond the cap on a file's size.
    (libc::SYS_fallocate, Some((1, Ne, 0))),
    // The times, owner and mode of a file, which may be a classmate's. The one mode that is allowed
    // locks nobody out of their own file, and is what a linker gives to a private program.
    (libc::SYS_utimensat, None),
    (libc::SYS_fchown, None),
    (libc::SYS_fchownat, None),
    (libc::SYS_fchmod, other_mode(1)),
    (libc::SYS_fchmodat, other_mode(2)),
    (FCHMODAT2, other_mode(2)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, other_mode(1)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chown, None),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_lchown, None),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utime, None),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utimes, None),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_futimesat, None),
];

// Newer calls have one number on every architecture.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
/// On x86-64, each call has a second number for programs with 32-bit pointers.
const X32: i64 = 0x4000_0000;

const fn other_mode(argument: u8) -> Option<(u8, SeccompCmpOp, u64)> {
    Some((argument, Ne, 0o700))
}

/// The filters, unless there are none for this architecture.
pub fn filters(landlock_guards_signals: bool) -> Option<Vec<BpfProgram>> {
    let mut refused = REFUSED.to_vec();
    if !landlock_guards_signals {
        // A program must still be able to signal its own threads, and so it can others' too.
        let this_process = Some((0, Eq, process::id().into()));
        refused.extend([
            (libc::SYS_kill, None),
            (libc::SYS_tkill, None),
            (libc::SYS_pidfd_send_signal, None),
            (libc::SYS_rt_sigqueueinfo, None),
            (libc::SYS_rt_tgsigqueueinfo, None),
            (libc::SYS_tgkill, this_process),
        ]);
    }
    Some(vec![filter(&refused, libc::EPERM)?, filter(IGNORED, 0)?])
}

/// All that a program starts stays in its group, to be measured and killed as one.
pub fn group_filter() -> Option<BpfProgram> {
    filter(&[(libc::SYS_setsid, None), (libc::SYS_setpgid, None)], 0)
}

fn filter(calls: &[Syscall], errno: i32) -> Option<BpfProgram> {
    let mut rules = BTreeMap::new();
    for (call, test) in calls.iter().cloned() {
        let mut cases = Vec::new();
        if let Some((argument, comparison, value)) = test {
            let test = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value);
            cases.push(SeccompRule::new(vec![test.ok()?]).ok()?);
        }
        if cfg!(target_arch = "x86_64") {
            rules.insert(call | X32, Vec::new());
        }
        rules.insert(call, cases);
    }
    let (usual, caught) = (SeccompAction::Allow, SeccompAction::Errno(errno as u32));
    let filter = SeccompFilter::new(rules, usual, caught, env::consts::ARCH.try_into().ok()?);
    filter.ok()?.try_into().ok()
}

#[test]
fn an_older_kernel_still_guards_this_process() {
    let can_signal = |landlock_guards_signals| {
        let thread = std::thread::spawn(move || {
            for filter in filters(landlock_guards_signals).unwrap() {
                seccompiler::apply_filter(&filter).unwrap();
            }
            rustix::process::test_kill_process(rustix::process::getpid()).is_ok()
        });
        thread.join().unwrap()
    };
    assert!(can_signal(true) && !can_signal(false));
}
