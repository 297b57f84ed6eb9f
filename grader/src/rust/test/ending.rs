//! How a request to a program ended, put into words.

use super::process::{Reply, Stop};
use crate::common::text;
use crate::course::Limits;

/// With all that the program said, and so for the instructor alone.
pub fn in_full(reply: &Reply, limits: &Limits) -> String {
    match reply {
        Reply::Passed | Reply::Value(_) => "a pass".to_string(),
        Reply::Failed(how) => how.clone(),
        Reply::Panic { message, place } => format!("a panic at {place}: {message}"),
        Reply::Stub(name) => format!("it reached `{name}`, which is missing or does not compile"),
        Reply::Stopped(cause) => format!("it {}", stop(*cause, limits)),
    }
}

/// What a program did to be stopped, as the rest of a sentence that names it.
pub fn stop(cause: Stop, limits: &Limits) -> String {
    match cause {
        Stop::Cpu => format!(
            "was still running after {} or more, and was stopped: look for a loop that never ends",
            text::count(limits.cpu_seconds as usize, "second")
        ),
        Stop::Wall => format!(
            "was still waiting or asleep after {}, and was stopped",
            text::count(limits.wall_seconds as usize, "second")
        ),
        Stop::Budget => "had not returned when the time for the test ran out".to_string(),
        Stop::Memory => {
            format!("needed more than {} MB of memory, and was stopped", limits.memory_mb)
        }
        Stop::Threads => format!("started more than {} threads, and was stopped", limits.threads),
        Stop::Disk => {
            format!("wrote more than {} MB, or too many files, and was stopped", limits.disk_mb)
        }
        Stop::Stack => {
            "overflowed the stack: look for a function that calls itself without end".to_string()
        }
        Stop::Exit => "ended the whole program (`exit`) instead of returning".to_string(),
        Stop::Crash => "crashed the program instead of returning".to_string(),
    }
}
