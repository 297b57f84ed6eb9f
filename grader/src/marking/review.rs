//! What a person should look at. A flag is news, and a hold says that the number may be wrong.

use serde::{Deserialize, Serialize};

use crate::common::{digest, text};

/// Why a human should look, most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    /// The grader cannot vouch for the number.
    Held,
    GraderError,
    /// Decisions about one thing disagree.
    Conflict,
    NotCompiled,
    /// The work earned marks, and lateness took them all.
    LateToZero,
    Files,
    Identity,
    Lateness,
    /// The gradebook has no row for the mark.
    Gradebook,
    /// The platform takes no mark for the student, who is excused or whose grade is locked.
    Exempt,
    Salvaged,
    /// The code compiles, but some test cannot be built with it.
    Misfit,
    NearTimeOut,
    Style,
    ChangedProvided,
    StaleOverride,
    UnusedOverride,
    CopiedSolution,
    /// A criterion is not marked yet.
    Unmarked,
}

impl Concern {
    /// What staff see in place of the name that `results.json` has.
    pub fn title(self) -> &'static str {
        match self {
            Self::Held => "held",
            Self::GraderError => "grader error",
            Self::NotCompiled => "did not compile",
            Self::LateToZero => "0 for lateness",
            Self::Files => "files",
            Self::Identity => "whose work",
            Self::Lateness => "lateness",
            Self::Gradebook => "not in the gradebook",
            Self::Exempt => "takes no mark",
            Self::Salvaged => "compiled in part",
            Self::Misfit => "does not fit a test",
            Self::NearTimeOut => "limits",
            Self::Style => "style",
            Self::ChangedProvided => "changed given code",
            Self::StaleOverride => "old override",
            Self::UnusedOverride => "unused override",
            Self::CopiedSolution => "copied solution",
            Self::Conflict => "conflict",
            Self::Unmarked => "to mark",
        }
    }

    /// Whether every item of this kind means that the number, or whose it is, may be wrong.
    pub fn always_holds(self) -> bool {
        use Concern::*;
        matches!(self, Held | Identity | Lateness | Conflict | Unmarked)
    }

    /// One that cannot be closed goes when the decision that it asks for is made.
    pub fn can_be_closed(self) -> bool {
        !matches!(self, Self::Conflict | Self::Unmarked)
    }
}

/// A reason for a person to look at a submission.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Review {
    pub kind: Concern,
    pub message: String,
    /// What an override closes it by.
    #[serde(default)]
    pub key: String,
    /// Whether the mark is provisional while this is open.
    #[serde(default)]
    pub holds: bool,
}

impl Review {
    /// Its key stays the same for as long as it is `about` the same thing.
    pub(super) fn new(kind: Concern, about: &str, message: &str) -> Self {
        let (key, message) = (Self::key(kind, about), text::printable_lines(message));
        Self { kind, message, key, holds: kind.always_holds() }
    }

    pub(super) fn key(kind: Concern, about: &str) -> String {
        let name = serde_json::to_string(&kind).unwrap_or_default();
        format!("{}-{}", name.trim_matches('"'), &digest::name(&[about.as_bytes()])[..8])
    }

    /// Whether it holds the mark until a person accepts it, or mends the cause.
    pub fn is_a_hold(&self) -> bool {
        self.holds && self.kind.can_be_closed()
    }
}
