//! Confinement on Linux: Landlock for files, seccomp for system calls, and resource limits.

mod access;
mod calls;
mod launch;
mod measure;

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Context, Result, bail};

pub use access::SYSTEM_LIBRARIES;
pub use launch::{confine, probe};
pub use measure::sample;

use super::{Breach, Ending, Role};

pub fn ending(status: ExitStatus, role: Role) -> Result<Ending> {
    Ok(match status.signal() {
        None => Ending::Exited(status.code().unwrap_or_default()),
        Some(libc::SIGXCPU) => Ending::Stopped(Breach::Cpu),
        Some(libc::SIGXFSZ) => Ending::Stopped(Breach::Disk),
        Some(_) if role == Role::StudentWithPrograms => Ending::Crashed,
        // Any other confined program can send no signal, so this was the user or a kernel short of memory.
        Some(signal @ (libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP)) => {
            bail!("something outside the grader killed one of its processes (signal {signal})")
        }
        Some(_) => Ending::Crashed,
    })
}

pub fn kill_group(leader: u32) {
    // SAFETY: `killpg` takes no pointers. The group is the one that our child was made to lead.
    unsafe { libc::killpg(leader.cast_signed(), libc::SIGKILL) };
}

/// Makes `path` ours, in the given group.
pub fn claim(path: &Path, group: u32) -> Result<()> {
    std::os::unix::fs::lchown(path, Some(our_user()), Some(group))
        .with_context(|| format!("cannot change the group of {}", path.display()))
}

fn our_user() -> u32 {
    // SAFETY: `geteuid` takes nothing and cannot fail.
    unsafe { libc::geteuid() }
}

pub fn is_ours(metadata: &Metadata) -> bool {
    metadata.uid() == our_user()
}

/// Whether a user who owns nothing can reach `path`, and read or enter it.
pub fn is_open_to_all(path: &Path) -> bool {
    let allows = |path: &Path, bits| path.metadata().is_ok_and(|found| found.mode() & bits != 0);
    allows(path, 0o005) && path.ancestors().skip(1).all(|folder| allows(folder, 0o001))
}

/// False if `folder` is on a file system that is mounted `noexec`, or does not exist.
pub fn can_run_programs(folder: &Path) -> bool {
    let Ok(path) = std::ffi::CString::new(folder.as_os_str().as_encoded_bytes()) else {
        return false;
    };
    let mut found = std::mem::MaybeUninit::<libc::statvfs>::zeroed();
    // SAFETY: the path ends with a null, and the record is plain numbers that the call fills in.
    unsafe {
        libc::statvfs(path.as_ptr(), found.as_mut_ptr()) == 0
            && found.assume_init().f_flag & libc::ST_NOEXEC == 0
    }
}
