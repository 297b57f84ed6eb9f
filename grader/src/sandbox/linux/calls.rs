//! Which system calls a job can make. It has all that ordinary programs use, less the ways out.

use libc::*;

use super::filter::{Action, Filter, Test};
use super::measure;
use crate::sandbox::Sandbox;

/// `fchmodat2`, the newest call that has been looked at. Programs do without any later one.
pub const CHMOD_WITH_FLAGS: c_long = 452;

/// These reach other processes, other file trees, or parts of the kernel that are shared.
#[rustfmt::skip]
const WAYS_OUT: &[c_long] = &[
    SYS_process_vm_readv, SYS_process_vm_writev, SYS_process_madvise, SYS_kcmp, SYS_pidfd_getfd,
    SYS_migrate_pages, SYS_move_pages, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot,
    SYS_open_tree, SYS_move_mount, SYS_fsopen, SYS_fspick, SYS_mount_setattr, SYS_unshare, SYS_setns,
    SYS_open_by_handle_at, SYS_fanotify_init, SYS_bpf, SYS_syslog, SYS_quotactl, SYS_keyctl,
    SYS_add_key, SYS_request_key,
];

/// An honest program might want these, but they would get round a guard or a limit.
#[rustfmt::skip]
const LACKING: &[c_long] = &[
    SYS_ptrace, SYS_perf_event_open, SYS_userfaultfd, SYS_io_uring_setup, SYS_memfd_secret,
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
    SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink,
];

/// The first argument of each is a process, where 0 is the caller.
#[rustfmt::skip]
pub const ON_A_PROCESS: &[c_long] = &[
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_pidfd_open,
    SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam,
    SYS_sched_setattr,
];

/// These change a file's mode, owner or dates, which Landlock does not cover.
#[rustfmt::skip]
const ON_A_FILE: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, CHMOD_WITH_FLAGS, SYS_fchown, SYS_fchownat, SYS_utimensat,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
    #[cfg(target_arch = "x86_64")] SYS_lchown,
    #[cfg(target_arch = "x86_64")] SYS_utime,
    #[cfg(target_arch = "x86_64")] SYS_utimes,
    #[cfg(target_arch = "x86_64")] SYS_futimesat,
];

#[rustfmt::skip]
const ON_ATTRIBUTES: &[c_long] = &[
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    SYS_getxattr, SYS_lgetxattr, SYS_listxattr, SYS_llistxattr,
];

pub const READING_A_LINK: &[c_long] = &[
    SYS_readlinkat,
    #[cfg(target_arch = "x86_64")]
    SYS_readlink,
];

const NEW_NAMESPACES: c_int = CLONE_NEWUSER
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_NEWIPC
    | CLONE_NEWUTS
    | CLONE_NEWCGROUP;

const fn equal(argument: u32, value: c_int) -> Test {
    (argument, !0, value)
}

pub fn filter(sandbox: &Sandbox, has_network: bool) -> Filter {
    let mut filter = Filter::new(CHMOD_WITH_FLAGS);
    let lacking = |error| if sandbox.broker { Action::Ask } else { Action::Fail(error) };
    filter.always(WAYS_OUT, Action::Fail(EPERM));
    filter.always(LACKING, lacking(ENOSYS));
    // A filter cannot read this call's flags. Told that it does not exist, libc uses `clone`.
    filter.always(&[SYS_clone3], Action::Fail(ENOSYS));
    filter.when(SYS_clone, &[(0, NEW_NAMESPACES, 0)], Action::Allow);
    filter.always(&[SYS_clone], Action::Fail(EPERM));

    // Without a network of its own, only Landlock can keep a job from our abstract sockets, and
    // without a tree of its own, from those that have a path.
    let has_private_root = sandbox.namespaces || sandbox.chroot;
    if has_network || sandbox.landlock >= Some(if has_private_root { 6 } else { 9 }) {
        filter.when(SYS_socket, &[equal(0, AF_UNIX)], Action::Allow);
    } else {
        // These two kinds stay joined to each other. A datagram could be sent to any address.
        filter.when(
            SYS_socketpair,
            &[(1, 0xf, SOCK_STREAM), (1, 0xf, SOCK_SEQPACKET)],
            Action::Allow,
        );
        filter.always(&[SYS_socketpair], lacking(ENETDOWN));
    }
    let families = [AF_INET, AF_INET6, AF_UNIX].map(|family| equal(0, family));
    if has_network {
        // The broker only takes note.
        filter.when(
            SYS_socket,
            &families,
            if sandbox.broker { Action::Ask } else { Action::Allow },
        );
    } else {
        filter.when(SYS_socket, &families, lacking(ENETDOWN));
        if sandbox.broker {
            filter.always(&[SYS_bind, SYS_connect], Action::Ask);
        }
    }
    filter.always(&[SYS_socket], Action::Fail(EAFNOSUPPORT));
    filter.when(SYS_socketpair, &[equal(0, AF_UNIX)], Action::Allow);
    filter.always(&[SYS_socketpair], Action::Fail(EAFNOSUPPORT));

    if !sandbox.namespaces && !measure::lists_children() {
        // Then a job's processes can be ended only as a group.
        filter.always(&[SYS_setsid, SYS_setpgid], lacking(ENOSYS));
    }
    if sandbox.chroot {
        filter.always(READING_A_LINK, if sandbox.broker { Action::Ask } else { Action::Trace });
    }
    if !has_private_root {
        guard_our_own(&mut filter, sandbox);
    }
    filter.finish()
}

/// Under Landlock alone a job is the same user as we are, among our files and our processes.
fn guard_our_own(filter: &mut Filter, sandbox: &Sandbox) {
    const SET_OWNER_OF_A_THREAD: c_int = 15;
    const TERMINAL_REQUESTS: Test = (1, !0xff, 0x5400);

    for &call in ON_A_PROCESS {
        filter.when(call, &[equal(0, 0)], Action::Allow);
    }
    filter.always(ON_A_PROCESS, Action::Ask);
    filter.always(ON_A_FILE, Action::Ask);
    filter.always(ON_ATTRIBUTES, Action::Fail(EOPNOTSUPP));
    filter.when(SYS_setpriority, &[equal(0, PRIO_USER as c_int)], Action::Fail(EPERM));
    filter.when(SYS_setpriority, &[equal(1, 0)], Action::Allow);
    filter.always(&[SYS_setpriority, SYS_ioprio_set], Action::Fail(EPERM));
    // These have the kernel signal another process.
    filter.when(
        SYS_fcntl,
        &[equal(1, F_SETOWN), equal(1, SET_OWNER_OF_A_THREAD)],
        Action::Fail(EPERM),
    );
    // Other requests can change a file that is open only for reading.
    filter.when(SYS_ioctl, &[TERMINAL_REQUESTS], Action::Allow);
    filter.always(&[SYS_ioctl], Action::Fail(ENOTTY));

    if sandbox.landlock < Some(3) {
        // Landlock then lets any file be emptied, by its name or by opening it to read.
        let emptying =
            |flags| [0, O_ACCMODE].map(|mode| (flags, O_ACCMODE | O_TRUNC, mode | O_TRUNC));
        filter.always(&[SYS_truncate, SYS_openat2], Action::Fail(ENOSYS));
        filter.when(SYS_openat, &emptying(2), Action::Fail(EACCES));
        #[cfg(target_arch = "x86_64")]
        filter.when(SYS_open, &emptying(1), Action::Fail(EACCES));
    }
}
