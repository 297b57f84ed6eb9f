//! The file from which the students' checker learns the assignment and the course.

use std::collections::BTreeMap;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::dependencies::Allowed;
use super::interface::Interface;
use crate::common::sources::Sources;
use crate::course::{Limits, Penalty};

/// All that is needed to judge a submission's files, style and rules. Students can read it.
#[derive(Serialize, Deserialize)]
pub struct CheckerRules {
    pub format: u32,
    pub title: String,
    /// The marks for each area of style that is judged, in the order of `StyleArea::ALL`.
    pub style: [Option<Decimal>; 4],
    /// Percentages of the full marks.
    pub penalties: BTreeMap<Penalty, Decimal>,
    /// Whether the assignment has the `package-line` rule, even at no cost.
    pub reports_wrappings: bool,
    pub limits: Limits,
    pub may_add_modules: bool,
    /// Names that the course lets students hand in besides their sources.
    pub also_allowed: Vec<String>,
    /// The paths of the handout's files, other than those that students write.
    pub handout_files: Vec<String>,
    pub interface: Interface,
    /// The crates that students may add.
    #[serde(default)]
    pub dependencies: Allowed,
    /// What a student's manifests are compared with, and the crate's path in its workspace.
    #[serde(default)]
    pub manifests: Sources,
    #[serde(default)]
    pub place: String,
}

impl CheckerRules {
    pub const FORMAT: u32 = 1;
    pub const FILE_NAME: &str = "rules.json";
}
