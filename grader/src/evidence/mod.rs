//! All that is found out by reading and running a submission, as plain data. Marks are derived
//! from it, so a new weight, due date or override needs nothing to be run again.

mod build;
mod finding;
mod inspection;
mod similarity;
mod verdict;

use serde::{Deserialize, Serialize};

pub use build::{BuildReport, Message, Outcome};
pub use finding::{Finding, Rule};
pub use inspection::{Inspection, Judgement, STEPS};
pub use similarity::{Pair, Side, groups};
pub use verdict::{Detail, Example, Failure, Lesson, Mistake, TestRun, Timing, Verdict};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Evidence {
    /// What broke the `package-line` rule.
    pub wrappings: Vec<String>,
    /// The paths of the functions that came written, and that the student has changed.
    pub changed: Vec<String>,
    pub inspection: Inspection,
    pub build: BuildReport,
    /// `None` if no program could be built.
    pub tests: Option<TestRun>,
    /// For the instructor: why the mark may be wrong, and what to do. Each one holds the mark.
    /// Students who have the same sentence can be settled together, so it should name nobody.
    #[serde(default)]
    pub holds: Vec<String>,
}
