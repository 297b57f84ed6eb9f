//! The user ids that root gives to jobs.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::{AtomicU32, Ordering};

/// Distributions give out no user ids from here to 61,183. The first half are for jails.
const FIRST: u32 = 60_600;
pub const JAILS: u32 = 288;

pub fn ours() -> u32 {
    rustix::process::geteuid().as_raw()
}

pub fn is_ours(metadata: &Metadata) -> bool {
    metadata.uid() == ours()
}

pub fn is_a_jobs(user: u32) -> bool {
    (FIRST..FIRST + 2 * JAILS).contains(&user)
}

/// Nothing but its id keeps a jail's processes from those of another, so each has one for good.
pub fn of_jail(number: u32) -> u32 {
    FIRST + number
}

/// An id for the jobs that this thread runs in namespaces. Two jobs that had the same one would
/// share only the kernel's count of their threads.
pub fn of_this_thread() -> u32 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    thread_local!(static NUMBER: u32 = TAKEN.fetch_add(1, Ordering::Relaxed));
    let start = std::process::id().wrapping_mul(37);
    FIRST + JAILS + NUMBER.with(|number| start.wrapping_add(*number)) % JAILS
}

/// Does `look` with a job's rights over files. In a container, root lacks the power to see into
/// another user's processes.
pub fn acting_as<T>(user: Option<u32>, look: impl FnOnce() -> T) -> T {
    let Some(user) = user else { return look() };
    // SAFETY: these calls take no pointers, and change this thread alone.
    let (group, user) = unsafe { (libc::setfsgid(user), libc::setfsuid(user)) };
    let seen = look();
    // SAFETY: as above.
    unsafe { (libc::setfsuid(user.cast_unsigned()), libc::setfsgid(group.cast_unsigned())) };
    seen
}
