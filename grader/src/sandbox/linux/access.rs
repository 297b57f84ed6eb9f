//! Which files a job can reach: Landlock.

use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use super::mounts::checked;
use super::view::{DEVICES, SYSTEM, View, below};

/// The newest rights that we ask for. An older kernel enforces those that it knows.
const WANTED: ABI = ABI::V9;

/// What programs read to learn how large the computer is, and what `localhost` means.
const ABOUT_THE_COMPUTER: [&str; 5] = [
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/etc/hosts",
    "/etc/nsswitch.conf",
];

/// The kernel's version of Landlock. The first is of no use: it lets no file move between folders.
pub fn version() -> Option<u32> {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads nothing through its null pointer.
    let answer = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, std::ptr::null::<u8>(), 0, ASK_FOR_VERSION)
    };
    u32::try_from(answer).ok().filter(|version| *version >= 2)
}

/// What a job may read where it has no file tree of its own.
pub fn readable(view: &View) -> Vec<PathBuf> {
    let real = SYSTEM.real.iter().chain(&view.readable.real).cloned();
    real.chain(ABOUT_THE_COMPUTER.map(PathBuf::from)).collect()
}

/// The rules for a job whose devices are below `root`, ready for the child to apply to itself.
pub fn ruleset(readable: &[PathBuf], writable: &[PathBuf], root: &Path) -> Result<OwnedFd> {
    let in_folder = AccessFs::from_all(WANTED) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let on_device =
        AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate | AccessFs::IoctlDev;
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(DEVICES.map(|(path, _)| below(root, path)), on_device))?
        .add_rules(path_beneath_rules(writable, in_folder))?;
    Option::<OwnedFd>::from(ruleset).context("the kernel made no Landlock ruleset")
}

/// Puts the rules in force, with bare system calls. The calling process may also read all of its
/// private root if it has one, and otherwise its own part of `/proc`.
pub fn restrict(ruleset: BorrowedFd, has_private_root: bool) -> Result<(), Errno> {
    const PATH_BENEATH: u32 = 1;
    #[repr(C, packed)]
    struct Rule(u64, i32);

    let path = if has_private_root { c"/" } else { c"/proc/self" };
    let folder = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let rule = Rule(AccessFs::from_read(ABI::V1).bits(), folder.as_raw_fd());
    let ruleset = ruleset.as_raw_fd();
    // SAFETY: the rule has the layout of `landlock_path_beneath_attr`, and outlives the call.
    unsafe {
        checked(libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset,
            PATH_BENEATH,
            &raw const rule,
            0,
        ))?;
        checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0))
    }
}
