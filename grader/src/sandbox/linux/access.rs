//! Which files a job can reach: Landlock.

use std::os::fd::OwnedFd;
use std::path::PathBuf;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};

use crate::sandbox::{Job, Role};

/// What any program needs in order to start. Not `/usr`: people keep their own files there.
pub const SYSTEM_LIBRARIES: &[&str] =
    &["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/libexec", "/etc/ld.so.cache", "/nix/store"];

/// The newest rights that we ask for. An older kernel enforces those that it knows.
const WANTED: ABI = ABI::V9;

/// The kernel's version of Landlock, if it has it.
pub fn version() -> Option<u32> {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads nothing through its null pointer.
    let answer = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, std::ptr::null::<u8>(), 0, ASK_FOR_VERSION)
    };
    u32::try_from(answer).ok()
}

/// The rules for `job`, ready for the child to apply to itself.
pub fn ruleset(job: &Job) -> Result<OwnedFd> {
    let system = SYSTEM_LIBRARIES.iter().chain(&["/dev/urandom"]).map(PathBuf::from);
    let readable = system.chain(job.readable.iter().cloned());

    // No running what it wrote, and no links, devices or pipes to trip the grader up.
    let mut in_folder = AccessFs::ReadFile
        | AccessFs::ReadDir
        | AccessFs::WriteFile
        | AccessFs::Truncate
        | AccessFs::MakeReg
        | AccessFs::MakeDir
        | AccessFs::RemoveFile
        | AccessFs::RemoveDir
        | AccessFs::Refer;
    if job.role == Role::Tool {
        in_folder |= AccessFs::MakeSym;
    }

    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(
            ["/dev/null"],
            AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate,
        ))?
        .add_rules(path_beneath_rules([job.folder], in_folder))?;
    Option::<OwnedFd>::from(ruleset).context("the kernel made no Landlock ruleset")
}
