//! How each test went, and what can be learnt from those that failed.

use serde::{Deserialize, Serialize};

use super::finding::Finding;

/// One submission's way through all the tests.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestRun {
    pub verdicts: Vec<Verdict>,
    /// Whether it came close to a limit on time.
    pub was_strained: bool,
    /// For each public check, what went wrong. Empty unless they were asked for.
    pub public: Vec<Option<String>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` is a pass.
    pub failure: Option<Box<Failure>>,
    /// The functions for which the model's stood in.
    pub stand_ins: Vec<String>,
    /// Whether it was failed with one that may read the student's fields as they were not meant.
    #[serde(default)]
    pub stand_in_may_not_fit: bool,
    /// Whether it was passed with the student's version of a provided function that it calls itself.
    pub calls_changed_code: bool,
    #[serde(default)]
    pub time: Option<Timing>,
}

/// The CPU time of a test that has `within`, beside the model's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub seconds: f64,
    pub model_seconds: f64,
    /// The multiple of the model's time that is allowed.
    pub within: f64,
    /// Whether it was stopped after `seconds`, and so needs longer.
    pub stopped: bool,
}

impl Timing {
    /// How much of what is allowed it took.
    pub fn share(self) -> f64 {
        self.seconds / (self.within * self.model_seconds)
    }

    /// To a tenth of a millisecond.
    pub fn rounded(self) -> Self {
        let [seconds, model_seconds] =
            [self.seconds, self.model_seconds].map(|time| (time * 1e4).round() / 1e4);
        Self { seconds, model_seconds, ..self }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// What went wrong. It holds no hidden input, and no text that the program chose while it ran.
    pub reason: String,
    /// What kind of input it was. That may be no more than where the fault first showed.
    pub topic: Option<String>,
    /// For the instructor alone.
    pub detail: Option<Detail>,
    /// For the instructor too: the limit that decided it, if one did, and what can be done.
    pub limit: Option<String>,
    /// Whether the code may be right, for all that the limit stopped it.
    #[serde(default)]
    pub may_be_right: bool,
    /// The same for submissions that give the same wrong answer.
    pub signature: Option<String>,
    pub lesson: Lesson,
    /// Whether the test could not be built with the submission, though that compiles by itself.
    #[serde(default)]
    pub is_a_misfit: bool,
    /// What clippy said, to be shown at each line.
    #[serde(default)]
    pub findings: Vec<Finding>,
}

/// A call, with what should have come of it and what did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub call: String,
    pub expected: String,
    pub got: String,
    pub differences: Vec<String>,
}

/// What the student is shown, beyond the reason.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub example: Option<Example>,
    pub mistakes: Vec<Mistake>,
    /// The functions whose faults are the only cause: with the model's in their place, it passes.
    pub follows_from: Vec<String>,
}

/// A practice input that the submission gets wrong, and a `#[test]` that shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Example {
    #[serde(flatten)]
    pub detail: Detail,
    pub test: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub id: String,
    pub name: String,
    /// It points the way, but is not the solution.
    pub hint: String,
}

impl Mistake {
    pub fn new(id: &str, name: &str, hint: &str) -> Self {
        Self { id: id.to_string(), name: name.to_string(), hint: hint.to_string() }
    }
}

impl std::fmt::Display for Detail {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "{}\n  expected: {}\n  yours:    {}",
            self.call, self.expected, self.got
        )?;
        self.differences.iter().try_for_each(|line| write!(formatter, "\n  {line}"))
    }
}
