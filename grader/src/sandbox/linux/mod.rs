//! Confinement on Linux. A job's files are kept apart by namespaces (`mounts`), by `chroot` (`jail`)
//! or by Landlock alone (`access`). Its system calls are filtered (`calls`, `broker`).

mod access;
mod broker;
mod calls;
mod filter;
mod folder;
mod jail;
mod launch;
mod measure;
mod mirror;
mod mounts;
mod plan;
mod premises;
mod probe;
mod running;
mod tracer;
mod trial;
mod user;
mod view;

use std::path::Path;

use rustix::fs::{StatVfsMountFlags, statvfs};

pub use folder::remove;
pub use running::Running;
pub use trial::{candidates, try_out};
pub use user::is_ours;
pub use view::SYSTEM_FOLDERS;

/// False if `folder` is on a file system that is mounted `noexec`, or does not exist.
pub fn can_run_programs(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|found| !found.f_flag.contains(StatVfsMountFlags::NOEXEC))
}
