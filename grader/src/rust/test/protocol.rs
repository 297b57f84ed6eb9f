//! What is asked of a test program in one run, and what comes back.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::rust::build::Reach;
use crate::sandbox::{Peak, Usage};

/// Overtime is so many times the course's limit on work.
pub const OVERTIME: u32 = 2;

/// The harness adds this to the message of a `todo!` whose panic the test expected, or caught.
pub const CARGO_WOULD_PASS: &str = " [cargo would pass]";

/// How one request ended. All but the last two are lines from the harness.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Passed,
    /// The test returned an error, or did not panic as it should.
    Failed(String),
    /// What a comparison observed, as `{:?}` prints it.
    Value(String),
    Panic {
        message: String,
        place: String,
    },
    /// It reached the stub of this name. The name is empty if the test itself is gone.
    Stub(String),
    /// The grader itself has judged it. Anyone may be told the reason, but the detail only if the
    /// test is public.
    Wrong {
        reason: String,
        detail: String,
    },
    Stopped(Stop),
}

/// Why a request got no answer.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// It used up its time, and had no overtime in which to show whether it would end.
    Cpu,
    /// It ended well, but only in overtime.
    Slow,
    /// It did not end even in overtime.
    Endless,
    Wall,
    /// The test as a whole ran out of time.
    Budget,
    Memory,
    Threads,
    Disk,
    Stack,
    /// The solution called `exit`.
    Exit,
    /// The program ended early, and the solution may have had no part in that.
    CutShort,
    Crash,
    /// It failed after asking for something harmless that the sandbox could not give.
    Sandbox(Gap),
}

/// What the sandbox lacks on this computer, though a program would have it under cargo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Gap {
    Network,
    /// The system call of this number.
    Call(u32),
    /// A `/tmp` that is like any other folder.
    Tmp,
    /// A shared library that the program was linked with.
    Library,
}

impl Reply {
    pub fn is_a_time_out(&self) -> bool {
        matches!(
            self,
            Self::Stopped(Stop::Cpu | Stop::Slow | Stop::Endless | Stop::Wall | Stop::Budget)
        )
    }

    pub fn is_out_of_room(&self) -> bool {
        matches!(self, Self::Stopped(Stop::Memory | Stop::Threads | Stop::Disk))
    }

    pub fn gap(&self) -> Option<Gap> {
        if let Self::Stopped(Stop::Sandbox(gap)) = self { Some(*gap) } else { None }
    }

    /// Whether it is a failure whose message has any of these words.
    pub fn says(&self, words: &[&str]) -> bool {
        let (Self::Panic { message, .. } | Self::Failed(message)) = self else { return false };
        words.iter().any(|word| message.contains(word))
    }

    /// Whether it is the panic of a `todo!`.
    pub fn is_unwritten(&self) -> bool {
        matches!(self, Self::Panic { message, .. } if message.starts_with("not yet implemented"))
            || self.would_pass_under_cargo()
    }

    pub fn would_pass_under_cargo(&self) -> bool {
        matches!(self, Self::Panic { message, .. } if message.ends_with(CARGO_WOULD_PASS))
    }
}

/// What to ask in one run.
pub struct Requests<'a> {
    pub lines: &'a [String],
    pub reach: Reach<'a>,
    /// The time that the request at a place may take.
    pub allowance: &'a dyn Fn(usize) -> Usage,
    /// Whether a request may run on past its allowance. That never earns a pass: it only tells slow
    /// code from code that never ends.
    pub has_overtime: bool,
    /// Whether there is any point in going on after this reply to the request at a place.
    pub goes_on: &'a dyn Fn(usize, &Reply) -> bool,
    /// The time that all of them may take, and when they must be over by the clock.
    pub budget: Duration,
    pub until: Option<Instant>,
    /// Decides the program's random numbers.
    pub seed: &'a str,
}

/// What came of one run.
#[derive(Default)]
pub struct Transcript {
    /// One for each request, until the program ends or is stopped. There is at least one.
    pub replies: Vec<Reply>,
    /// The time that each took, to the nearest look at the process.
    pub times: Vec<Usage>,
    /// The places of the `#[test]`s that drew random numbers.
    pub drew: Vec<usize>,
    pub usage: Usage,
    pub peak: Peak,
    pub used_network: bool,
    /// Whether some request took more than half of its allowance.
    pub was_strained: bool,
    /// False if the program never got as far as reading the requests.
    pub started: bool,
}
