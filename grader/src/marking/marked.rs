//! One submission's marks, as `results.json` has them.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::review::{Concern, Review};
use crate::common::sources::Sources;
use crate::common::text;
use crate::course::{Penalty, StyleArea};
use crate::evidence::{Detail, Finding, Lesson, Message, Timing};
use crate::overrides::{Change, Override};
use crate::platforms::intake::{Person, ReturnAddress};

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
    /// For a member who has a row of their own: the id of their group's submission.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member_of: Option<String>,
    pub status: Status,
    /// `None` after an error of the grader's: that is never a student's zero.
    pub total: Option<Decimal>,
    /// Whether the total waits for a person: it is held, a criterion is not marked, or decisions
    /// disagree.
    #[serde(default)]
    pub provisional: bool,
    pub max: Decimal,
    pub tests: Vec<TestMark>,
    pub style: StyleMark,
    #[serde(default)]
    pub criteria: Vec<CriterionMark>,
    pub findings: Vec<Finding>,
    pub penalties: Vec<PenaltyMark>,
    pub waived: Vec<PenaltyMark>,
    /// Those of overrides and those of comments.
    #[serde(default)]
    pub deductions: Vec<Deduction>,
    pub cap: Option<Decimal>,
    /// A total that an override has set, whatever the parts come to.
    pub set_total: Option<Decimal>,
    pub overrides: Vec<OverrideMark>,
    #[serde(default)]
    pub comments: Vec<Comment>,
    pub compile_errors: Vec<Message>,
    /// For the student: how their files were read.
    pub notes: Vec<String>,
    /// For the instructor.
    pub review: Vec<Review>,
    /// What was for review, until a person looked at it.
    #[serde(default)]
    pub closed: Vec<Review>,
    /// For staff alone: every override that is or was about this submission.
    #[serde(skip)]
    pub decisions: Vec<Decision>,
    pub handed_in: Option<String>,
    /// The full hash of the commit that was marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// Whether that commit's time is from a table of times.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub commit_has_a_given_time: bool,
    #[serde(default)]
    pub times: Times,
    /// Whether another attempt might have counted, had it not been late.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_a_late_attempt: bool,
    /// Changes whenever the submitted files do.
    pub fingerprint: String,
    /// Relative to the output folder. The plain text has `.txt` in place of `.html`.
    pub feedback_page: String,
    /// The mark that was last sent, and why this one differs. Only the files of a regrade have it.
    #[serde(skip)]
    pub news: Option<String>,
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
    /// A hash of what the test is made of, which a new title leaves alone.
    #[serde(default)]
    pub content: String,
    pub passed: bool,
    pub marks: Decimal,
    pub max: Decimal,
    pub feedback: String,
    /// The first sentence of the feedback. The lesson is the rest.
    pub reason: String,
    #[serde(flatten)]
    pub lesson: Lesson,
    /// The functions for which the model's stood in.
    #[serde(default)]
    pub stand_ins: Vec<String>,
    /// For a test of speed that gave the right answers, or was stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Timing>,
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
    /// Whether the work has changed since the override was written. Only an older grader applied
    /// such a one.
    pub stale: bool,
}

/// The marks for something that a person marks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CriterionMark {
    pub name: String,
    /// `None` until it is marked.
    pub marks: Option<Decimal>,
    pub max: Decimal,
    pub reason: String,
}

/// Marks that a person has taken off.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Deduction {
    pub marks: Decimal,
    pub reason: String,
}

/// A marker's words to the student, on one line or on the whole.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Comment {
    pub text: String,
    /// The file's path without `src/`.
    pub file: Option<String>,
    pub line: Option<usize>,
    /// What it costs. That is among the deductions too.
    pub deduct: Decimal,
}

impl Comment {
    /// Such as "game.rs, line 7". `None` for a comment on the whole.
    pub fn place(&self) -> Option<String> {
        Some(format!("{}, line {}", self.file.as_ref()?, self.line?))
    }
}

/// An override that is about a submission, and what came of it.
#[derive(Debug, Clone)]
pub struct Decision {
    pub entry: Override,
    /// The change in words.
    pub text: String,
    /// Whom else it is for: "everyone who fails test 3". Empty if it is for nobody else.
    pub shared_with: String,
    /// Whether the work has changed since it was made.
    pub is_stale: bool,
    pub outcome: Outcome,
    /// The ids of the entries that it is in conflict with.
    pub rivals: Vec<String>,
}

/// What came of a decision.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Applied,
    /// There was nothing for it to change.
    NoEffect,
    /// One that is for fewer students, or for newer work, holds in its place.
    Beaten,
    /// It is for earlier work, and waits for a person to confirm it.
    Waiting,
    /// It gave part marks for a test that is now passed.
    Ended,
    /// The test that it was about is gone, or could be one of two.
    Unclear,
    Conflict,
    Withdrawn,
}

impl Marked {
    pub fn flag(&mut self, kind: Concern, message: impl AsRef<str>) {
        self.flag_about(kind, message.as_ref(), message.as_ref());
    }

    /// Like [`Self::flag`], for a doubt about the number, whatever its kind.
    pub fn hold(&mut self, kind: Concern, message: impl AsRef<str>) {
        self.flag_about(kind, message.as_ref(), message.as_ref()).holds = true;
    }

    /// For an item whose words may change while it is still `about` the same thing.
    pub fn flag_about(
        &mut self,
        kind: Concern,
        about: &str,
        message: impl AsRef<str>,
    ) -> &mut Review {
        let index = self.review.len();
        self.review.push(Review::new(kind, about, message.as_ref()));
        &mut self.review[index]
    }

    /// Whether a person has closed the item with this key, for the work as it is now.
    pub fn has_closed(&self, key: &str) -> bool {
        self.decisions.iter().any(|Decision { entry, outcome, .. }| {
            *outcome == Outcome::Applied
                && matches!(&entry.change, Change::Close { close } if close == key)
        })
    }

    /// Whether there is a doubt about the number that nobody has settled.
    pub fn is_held(&self) -> bool {
        self.review.iter().any(Review::is_a_hold)
    }

    /// The id of the submission, which a member's own row shares with their group's.
    pub fn submission_id(&self) -> &str {
        self.member_of.as_ref().unwrap_or(&self.id)
    }

    /// The total, if it is fit to go to the student or into a gradebook.
    pub fn final_total(&self) -> Option<Decimal> {
        self.total.filter(|_| !self.provisional)
    }

    /// The name and the id, or just the id if that says as much.
    pub fn who(&self) -> String {
        let says_all = self.id.contains(&self.name);
        text::printable(&if says_all {
            self.id.clone()
        } else {
            format!("{} ({})", self.name, self.id)
        })
    }
}
