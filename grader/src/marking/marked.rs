//! One submission's marks, as `results.json` has them.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::common::sources::Sources;
use crate::course::{Penalty, StyleArea};
use crate::evidence::{Detail, Finding, Lesson, Message};
use crate::platforms::intake::{Person, ReturnAddress};
use crate::platforms::records::Change;

/// How far marking got.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    PartlyCompiled,
    NotCompiled,
    NoFiles,
    GraderError,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::PartlyCompiled => "partly-compiled",
            Self::NotCompiled => "not-compiled",
            Self::NoFiles => "no-files",
            Self::GraderError => "grader-error",
        }
    }
}

/// One student's, or one group's, marks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Marked {
    pub id: String,
    pub name: String,
    pub people: Vec<Person>,
    pub status: Status,
    /// `None` after an error of the grader's: that is never a student's zero.
    pub total: Option<Decimal>,
    pub max: Decimal,
    pub tests: Vec<TestMark>,
    pub style: StyleMark,
    pub findings: Vec<Finding>,
    pub penalties: Vec<PenaltyMark>,
    pub waived: Vec<PenaltyMark>,
    pub overrides: Vec<OverrideMark>,
    pub compile_errors: Vec<Message>,
    /// For the student: how their files were read.
    pub notes: Vec<String>,
    /// For the instructor.
    pub review: Vec<Review>,
    pub handed_in: Option<String>,
    #[serde(default)]
    pub times: Times,
    /// Changes whenever the submitted files do.
    pub fingerprint: String,
    /// Relative to the output folder. The plain text has `.txt` in place of `.html`.
    pub feedback_page: String,
    /// Where on the platform the feedback goes.
    #[serde(skip)]
    pub return_address: ReturnAddress,
    #[serde(skip)]
    pub sources: Sources,
}

/// When the work came and when it was due, as the course's own clocks show it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Times {
    pub handed_in: Option<String>,
    /// This student's own deadline, with any extension.
    pub due: Option<String>,
    /// The class's deadline, if this student has another.
    pub usual_due: Option<String>,
    /// The minutes of grace, if the work is on time only through them.
    pub grace_minutes: Option<u32>,
    /// `None` if either time is not known.
    pub on_time: Option<bool>,
}

/// The marks and the feedback for one test.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestMark {
    pub number: usize,
    pub title: String,
    pub passed: bool,
    pub marks: Decimal,
    pub max: Decimal,
    pub feedback: String,
    /// The first sentence of the feedback. The lesson is the rest.
    pub reason: String,
    #[serde(flatten)]
    pub lesson: Lesson,
    /// The released name for whether `follows_from` has anything in it.
    pub follows_from_words: bool,
    /// The functions for which the model's stood in.
    #[serde(default)]
    pub stand_ins: Vec<String>,
    /// The hidden input that was missed. It is no part of any file that might reach a student.
    #[serde(skip)]
    pub hidden: Option<Detail>,
    #[serde(skip)]
    pub signature: Option<String>,
}

/// The marks for style. `areas` are as they were before any override.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StyleMark {
    pub marks: Decimal,
    pub max: Decimal,
    pub areas: Vec<AreaMark>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AreaMark {
    pub area: StyleArea,
    pub marks: Decimal,
    pub max: Decimal,
}

/// A penalty that was taken, or waived.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PenaltyMark {
    pub rule: Penalty,
    pub percent: Decimal,
    pub marks: Decimal,
    pub reason: String,
}

/// An override that was applied.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OverrideMark {
    #[serde(flatten)]
    pub change: Change,
    /// The change in words.
    pub text: String,
    pub reason: String,
    /// Whether the work has changed since the override was written.
    pub stale: bool,
}

/// Why a human should look, most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    GraderError,
    NoFiles,
    NotCompiled,
    /// The work earned marks, and lateness took them all.
    LateToZero,
    Files,
    Identity,
    Lateness,
    Salvaged,
    NearTimeOut,
    Style,
    ChangedProvided,
    StaleOverride,
    CopiedSolution,
}

impl Concern {
    /// What staff see in place of the name that `results.json` has.
    pub fn title(self) -> &'static str {
        match self {
            Self::GraderError => "grader error",
            Self::NoFiles => "no files",
            Self::NotCompiled => "did not compile",
            Self::LateToZero => "0 for lateness",
            Self::Files => "files",
            Self::Identity => "whose work",
            Self::Lateness => "lateness",
            Self::Salvaged => "compiled in part",
            Self::NearTimeOut => "limits",
            Self::Style => "style",
            Self::ChangedProvided => "changed given code",
            Self::StaleOverride => "old override",
            Self::CopiedSolution => "copied solution",
        }
    }
}

/// A reason for a person to look at a submission.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Review {
    pub kind: Concern,
    pub message: String,
}

impl Marked {
    pub fn flag(&mut self, kind: Concern, message: impl AsRef<str>) {
        self.review
            .push(Review { kind, message: crate::common::text::printable_lines(message.as_ref()) });
    }

    /// The name and the id, or just the id if that says as much.
    pub fn who(&self) -> String {
        let says_all = self.id.contains(&self.name);
        crate::common::text::printable(&if says_all {
            self.id.clone()
        } else {
            format!("{} ({})", self.name, self.id)
        })
    }

    /// How the total comes about, in a line.
    pub fn sum(&self) -> String {
        let Some(total) = self.total else {
            return "Not marked, through a fault of the grader's.".to_string();
        };
        let taken = if self.penalties.is_empty() {
            String::new()
        } else {
            format!(" - {} in penalties", self.for_penalties())
        };
        let exact = (self.for_tests() + self.style.marks - self.for_penalties()).normalize();
        let then = match exact {
            _ if exact == total => String::new(),
            _ if exact.is_sign_negative() => format!("{exact}, which counts as "),
            _ => format!("{exact}, rounded to "),
        };
        let style = if self.style.max.is_zero() {
            String::new()
        } else {
            format!(" + {} for style", self.style.marks)
        };
        format!("{} for tests{style}{taken} = {then}{total} out of {}", self.for_tests(), self.max)
    }

    pub fn for_tests(&self) -> Decimal {
        self.tests.iter().map(|test| test.marks).sum::<Decimal>().normalize()
    }

    pub fn for_penalties(&self) -> Decimal {
        self.penalties.iter().map(|penalty| penalty.marks).sum::<Decimal>().normalize()
    }
}
