//! Limits on memory, threads and files follow what the model uses.

use std::time::Duration;

use super::protocol::{Reply, Stop};
use crate::course::Limits;
use crate::sandbox::{Caps, Peak, Usage};

/// A submission may hold at least so many times what the model does.
const TIMES_THE_MODEL: u64 = 2;

/// What the model may hold. This only keeps a slip in it from harming the computer.
pub const WIDEST: Peak =
    Peak { memory_bytes: 8 << 30, threads: 8192, disk_bytes: 8 << 30, files: 1 << 20 };

/// What a submission may hold where the model was seen to hold `peak`. It is rounded up, so that
/// it is seldom different when the model is measured again.
pub fn for_a_model_of(peak: Peak) -> Peak {
    let more = |used: u64, widest: u64| (used * TIMES_THE_MODEL).next_power_of_two().min(widest);
    Peak {
        memory_bytes: more(peak.memory_bytes, WIDEST.memory_bytes),
        threads: more(peak.threads, WIDEST.threads),
        disk_bytes: more(peak.disk_bytes, WIDEST.disk_bytes),
        files: more(peak.files, WIDEST.files),
    }
}

/// What `limits` allow.
pub fn within(limits: &Limits) -> Peak {
    Peak {
        memory_bytes: u64::from(limits.memory_mb) << 20,
        threads: limits.threads.into(),
        disk_bytes: u64::from(limits.disk_mb) << 20,
        files: limits.files.into(),
    }
}

/// `limits`, with each raised to `room` if it is lower.
pub fn widen(limits: &Limits, room: Peak) -> Limits {
    let room = within(limits).max(room);
    Limits {
        memory_mb: (room.memory_bytes >> 20) as u32,
        threads: room.threads as u32,
        disk_mb: (room.disk_bytes >> 20) as u32,
        files: room.files as u32,
        ..limits.clone()
    }
}

/// More than `limits` allow of whatever `failure` ran out of, or of everything if it does not say.
pub fn after(failure: &Reply, limits: &Limits) -> Peak {
    let more = for_a_model_of(within(limits));
    match failure {
        Reply::Stopped(Stop::Memory) => Peak { memory_bytes: more.memory_bytes, ..Peak::default() },
        Reply::Stopped(Stop::Threads) => Peak { threads: more.threads, ..Peak::default() },
        Reply::Stopped(Stop::Disk) => {
            Peak { disk_bytes: more.disk_bytes, files: more.files, ..Peak::default() }
        }
        _ => more,
    }
}

/// For a program whose requests may take `budget` in all. They have finer limits of their own.
pub fn caps(limits: &Limits, budget: Duration) -> Caps {
    let room = within(limits);
    Caps {
        time: Usage { cpu: budget * 2, asleep: budget * 2 },
        memory_bytes: room.memory_bytes,
        // The harness has two threads of its own.
        threads: room.threads + 2,
        disk_bytes: room.disk_bytes,
        files: room.files,
        output_bytes: (limits.output_kb as usize) << 10,
    }
}
