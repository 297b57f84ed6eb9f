//! How a request to a program ended, put into words.

use super::protocol::{CARGO_WOULD_PASS, Gap, OVERTIME, Reply, Stop};
use crate::course::{Limits, Seconds};

/// What a computer must allow for the sandbox to have a network.
pub const NETWORK_REMEDY: &str = "A private loopback network takes Linux namespaces. Pass --container, or run the \
    grader with sudo. If it is in a container of your own, start that with `--cap-add SYS_ADMIN --security-opt \
    apparmor=unconfined`.";

/// The model fails for want of a network. It holds the names of the tests.
#[derive(Debug)]
pub struct NoNetwork(pub String);

impl std::fmt::Display for NoNetwork {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "the model solution needs a loopback network for {}, and the sandbox cannot give it one \
             on this computer, so nobody has been marked.\n{NETWORK_REMEDY}",
            self.0
        )
    }
}

impl std::error::Error for NoNetwork {}

/// With all that the program said, and so for the instructor alone.
pub fn in_full(reply: &Reply, limits: &Limits) -> String {
    match reply {
        Reply::Passed | Reply::Value(_) => "a pass".to_string(),
        Reply::Failed(how) => how.clone(),
        Reply::Wrong { reason, detail } => format!("{reason}\n{detail}").trim_end().to_string(),
        Reply::Panic { message, place } => {
            format!("a panic at {place}: {}", message.trim_end_matches(CARGO_WOULD_PASS))
        }
        Reply::Stub(name) => format!("it reached `{name}`, which is missing or does not compile"),
        Reply::Stopped(cause @ Stop::Sandbox(Gap::Network)) => {
            format!("it {}. {NETWORK_REMEDY}", stop(*cause, limits))
        }
        Reply::Stopped(cause) => format!("it {}", stop(*cause, limits)),
    }
}

/// The same as [`stop`], for a test that is heavy work even for the model. Code that runs out of
/// time there is far more often slow than stuck.
pub fn stop_in_heavy_work(cause: Stop, limits: &Limits) -> String {
    match cause {
        Stop::Cpu | Stop::Endless => format!(
            "is too slow for a large input: it was still running after the limit of {}. Look for \
             work that is done over and over",
            limits.cpu_seconds.in_words()
        ),
        other => stop(other, limits),
    }
}

/// What a program did to be stopped, as the rest of a sentence that names it.
pub fn stop(cause: Stop, limits: &Limits) -> String {
    let time = limits.cpu_seconds.in_words();
    match cause {
        Stop::Cpu => format!(
            "was still running after {time} or more, and was stopped: look for a loop that never ends, \
             or for work that is done over and over"
        ),
        Stop::Slow => format!(
            "is too slow. It does finish, but only after the limit of {time}: look for work that is \
             done over and over"
        ),
        Stop::Endless => format!(
            "was still running long after the limit of {time}, and was stopped: look for a loop that \
             never ends"
        ),
        Stop::Wall => format!(
            "was still waiting or asleep after {}, and was stopped",
            limits.wall_seconds.in_words()
        ),
        Stop::Budget => "was too slow: the time for the test ran out".to_string(),
        Stop::Memory => {
            format!("needed more than {} MB of memory, and was stopped", limits.memory_mb)
        }
        Stop::Threads => format!("started more than {} threads, and was stopped", limits.threads),
        Stop::Disk => {
            format!(
                "wrote more than {} MB or {} files, and was stopped",
                limits.disk_mb, limits.files
            )
        }
        Stop::Stack => {
            "overflowed the stack: look for a function that calls itself without end".to_string()
        }
        Stop::Exit => "ended the whole program (`exit`) instead of returning".to_string(),
        Stop::Crash => "crashed the program instead of returning".to_string(),
        Stop::CutShort => "was cut short: the program ended before the test was over".to_string(),
        Stop::Sandbox(gap) => format!(
            "needed {}, which the grader's sandbox could not give it. That is no fault of yours, and a person will check the mark",
            missing(gap)
        ),
    }
}

fn missing(gap: Gap) -> String {
    match gap {
        Gap::Network => "a socket to listen on".into(),
        Gap::Call(number) => format!("system call {number}"),
        Gap::Tmp => "the folder /tmp by that name, and not as `std::env::temp_dir()`".into(),
        Gap::Library => "a shared library".into(),
    }
}

/// For the instructor, if the sandbox may have decided this reply: why the mark is held.
pub fn hold(reply: &Reply) -> Option<String> {
    let gap = reply.gap()?;
    let remedy =
        if gap == Gap::Network { NETWORK_REMEDY } else { "Try the work with `cargo test`." };
    Some(format!(
        "A test failed after the work asked for {}, which the sandbox cannot give on this computer. {remedy}",
        missing(gap)
    ))
}

/// Whether a limit stopped code that showed no sign of being stuck, and so may pass under cargo.
pub fn may_be_right(reply: &Reply, limits: &Limits) -> bool {
    limit(reply, limits).is_some_and(|said| said.contains(MAY_BE_RIGHT))
}

const MAY_BE_RIGHT: &str = "The code may be right";

/// For the instructor, if a limit decided this reply: which it was, and what can be done.
pub fn limit(reply: &Reply, limits: &Limits) -> Option<String> {
    let raise = |what: &str, key: &str, value: &dyn std::fmt::Display| {
        format!("{what} {MAY_BE_RIGHT}, so consider more than {key} = {value} under [limits].")
    };
    let threads = || raise("It started too many threads.", "threads", &limits.threads);
    let disk = || {
        raise(
            "It wrote too much.",
            &format!("files = {} or disk_mb", limits.files),
            &limits.disk_mb,
        )
    };
    let cause = match reply {
        Reply::Stopped(cause) => cause,
        // The system may refuse before the grader sees that a limit is passed.
        _ if reply.says(&["failed to spawn thread"]) => return Some(threads()),
        _ if reply.says(&["FileTooLarge", "File too large", "Too many open files"]) => {
            return Some(disk());
        }
        _ if reply.says(&["PermissionDenied", "Permission denied", "Operation not permitted"]) => {
            return Some(
                "It was refused something, perhaps for reaching outside the sandbox.".into(),
            );
        }
        _ => return None,
    };
    let time = limits.cpu_seconds;
    Some(match cause {
        Stop::Slow => raise("It is slow, and not stuck.", "cpu_seconds", &time),
        Stop::Endless => format!(
            "It seems to be stuck: it was still running {} after cpu_seconds = {time} ran out.",
            Seconds(f64::from(OVERTIME) * time.0).in_words()
        ),
        Stop::Cpu => format!("It was still running when cpu_seconds = {time} ran out."),
        Stop::Wall => {
            format!("It was asleep or waiting for wall_seconds = {}.", limits.wall_seconds)
        }
        Stop::Budget => {
            raise("The time for a whole test ran out.", "test_seconds", &limits.test_seconds)
        }
        Stop::Memory => raise("It needed too much memory.", "memory_mb", &limits.memory_mb),
        Stop::Threads => threads(),
        Stop::Disk => disk(),
        Stop::Stack => "It overflowed its stack, as it would under `cargo test`.".to_string(),
        Stop::Exit | Stop::CutShort | Stop::Crash | Stop::Sandbox(_) => return None,
    })
}
