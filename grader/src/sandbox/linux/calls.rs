//! Which system calls a job can make: seccomp.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Told that a call does not exist, libc and `std` fall back on an older one that we can check.
const REFUSE: SeccompAction = SeccompAction::Errno(ENOSYS as u32);

/// Calls that can do no harm outside the process, given Landlock and the resource limits.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    // Files.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_unlinkat,
    SYS_copy_file_range, SYS_flock, SYS_renameat2, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll,
    // Threads and time.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_restart_syscall,
    // Itself.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_getpid,
    SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrandom, SYS_getrusage,
    SYS_uname, SYS_exit, SYS_exit_group,
];

/// Older spellings of the calls above, which newer processors never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_HERE: &[c_long] = &[
    SYS_arch_prctl, SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_poll, SYS_dup2, SYS_pipe,
    SYS_unlink, SYS_rmdir, SYS_rename, SYS_renameat, SYS_time,
];
#[cfg(not(target_arch = "x86_64"))]
const HARMLESS_HERE: &[c_long] = &[
    // `renameat`, which the `libc` crate has no name for on every system.
    #[cfg(target_arch = "aarch64")]
    38,
];

/// Everything is refused but what a program needs to compute, print and use threads.
///
/// The filter is in force before the program starts, so one `execve` must pass:
/// the one whose path lies at `path_address`, which the program cannot know.
pub fn for_student(path_address: usize) -> Result<BpfProgram> {
    let mut rules = for_computing()?;
    let exact =
        SeccompCondition::new(0, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, path_address as u64);
    rules.insert(SYS_execve, vec![SeccompRule::new(vec![exact?])?]);
    compile(rules, REFUSE, SeccompAction::Allow)
}

/// The same, and what it takes to start a program, talk to it and wait for it. Landlock says which
/// programs. They inherit this filter, and cannot leave the process group by which they are ended.
pub fn for_student_with_programs(may_signal: bool) -> Result<BpfProgram> {
    let mut rules = for_computing()?;
    let calls = [SYS_execve, SYS_wait4, SYS_waitid, SYS_sendto, SYS_recvfrom];
    rules
        .extend(calls.into_iter().chain(may_signal.then_some(SYS_kill)).map(|call| (call, vec![])));
    #[cfg(target_arch = "x86_64")]
    rules.extend([(SYS_fork, vec![]), (SYS_vfork, vec![])]);
    // A process that is not our descendant, or is in a namespace of its own, would be out of sight.
    let escaping = CLONE_PARENT | CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
    rules.insert(SYS_clone, vec![masked(0, escaping, 0)?]);
    // These two kinds stay joined to each other. A datagram could be sent to any address.
    let joined = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| masked(1, 0xf, kind));
    rules.insert(SYS_socketpair, joined.into_iter().collect::<Result<_>>()?);
    rules.insert(SYS_ioctl, vec![equal(1, FIONBIO as c_int)?]);
    compile(rules, REFUSE, SeccompAction::Allow)
}

fn for_computing() -> Result<Rules> {
    let mut rules: Rules =
        HARMLESS.iter().chain(HARMLESS_HERE).map(|&call| (call, vec![])).collect();

    let thread = CLONE_THREAD | CLONE_FILES;
    rules.insert(SYS_clone, vec![masked(0, thread, thread)?]);
    rules.insert(SYS_prlimit64, vec![equal(0, 0)?]);
    rules.insert(SYS_prctl, vec![equal(0, PR_SET_NAME)?]);
    // Not `F_SETOWN`, which has the kernel signal another process.
    let commands = [F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC];
    rules.insert(
        SYS_fcntl,
        commands.iter().map(|&command| equal(1, command)).collect::<Result<_>>()?,
    );

    // Before its third version, Landlock lets a read-only `open` empty a file.
    let opening = |flags| -> Result<_> {
        let writing = |mode| masked(flags, O_ACCMODE, mode);
        Ok(vec![masked(flags, O_TRUNC, 0)?, writing(O_WRONLY)?, writing(O_RDWR)?])
    };
    // A folder that its owner cannot list would hide what is written in it.
    let listable = |mode| -> Result<_> { Ok(vec![masked(mode, 0o700, 0o700)?]) };
    rules.insert(SYS_openat, opening(2)?);
    rules.insert(SYS_mkdirat, listable(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.extend([(SYS_open, opening(1)?), (SYS_mkdir, listable(1)?)]);
    Ok(rules)
}

/// A compiler must start a linker, and runs none of the student's code. It loses the ways out.
pub fn for_tool() -> Result<BpfProgram> {
    let refused = [
        SYS_socket,
        SYS_io_uring_setup,
        SYS_ptrace,
        SYS_process_vm_readv,
        SYS_process_vm_writev,
        SYS_kill,
        SYS_pidfd_send_signal,
        SYS_setsid,
        SYS_setpgid,
    ];
    compile(refused.iter().map(|&call| (call, vec![])).collect(), SeccompAction::Allow, REFUSE)
}

fn equal(argument: u8, value: c_int) -> Result<SeccompRule> {
    masked(argument, !0, value)
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule> {
    let wide = |number: c_int| u64::from(number.cast_unsigned());
    let test = SeccompCmpOp::MaskedEq(wide(mask));
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, wide(value))?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn compile(rules: Rules, otherwise: SeccompAction, on_match: SeccompAction) -> Result<BpfProgram> {
    let processor = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(rules, otherwise, on_match, processor)?.try_into()?)
}
