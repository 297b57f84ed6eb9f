//! What an override does, and what it is about.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::course::Penalty;

/// What an override does. Its JSON is part of `Override::key`, so its fields keep their names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Change {
    Test {
        test: usize,
        marks: Decimal,
    },
    Style {
        style: Decimal,
    },
    Waive {
        waive: Penalty,
    },
    Total {
        total: Decimal,
    },
    Cap {
        cap: Decimal,
    },
    Criterion {
        criterion: String,
        marks: Decimal,
    },
    /// A comment for one use.
    Comment {
        comment: String,
        deduct: Decimal,
        at: Option<(String, usize)>,
    },
    /// A use of the `[[comment]]` of this name.
    SavedComment {
        saved_comment: String,
        at: Option<(String, usize)>,
    },
    Deduct {
        deduct: Decimal,
    },
    /// A person has looked at the item that has this key.
    Close {
        close: String,
    },
}

/// The part of a mark that a change is about, in the order in which the parts are worked out.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Test(usize),
    Style,
    Criterion(String),
    Penalty(Penalty),
    /// With the fault that it is for, if any: deductions for different faults add up.
    Deduction(Option<String>),
    Comment(Option<(String, usize)>, String),
    Cap,
    Total,
    Item(String),
}

impl Change {
    /// `fault` is what a student must have done for the change to be theirs.
    pub fn subject(&self, fault: Option<&str>) -> Subject {
        match self.clone() {
            Self::Test { test, .. } => Subject::Test(test),
            Self::Style { .. } => Subject::Style,
            Self::Criterion { criterion, .. } => Subject::Criterion(criterion),
            Self::Waive { waive } => Subject::Penalty(waive),
            Self::Deduct { .. } => Subject::Deduction(fault.map(String::from)),
            Self::Comment { comment: name, at, .. }
            | Self::SavedComment { saved_comment: name, at } => Subject::Comment(at, name),
            Self::Cap { .. } => Subject::Cap,
            Self::Total { .. } => Subject::Total,
            Self::Close { close } => Subject::Item(close),
        }
    }

    /// Whether it is about the code alone, and so is as right whenever that code is handed in.
    pub fn judges_the_code(&self) -> bool {
        use Change::*;
        matches!(
            self,
            Test { .. } | Style { .. } | Criterion { .. } | Comment { .. } | SavedComment { .. }
        )
    }

    /// Whether it sets a number, so that another of its subject cannot hold as well.
    pub fn sets_marks(&self) -> bool {
        use Change::*;
        matches!(self, Test { .. } | Style { .. } | Criterion { .. } | Cap { .. } | Total { .. })
    }
}

/// The number in a fault such as `test-5`, with the way of failing in one such as `test-5-0a1b`.
pub fn test_in_fault(fault: &str) -> Option<(usize, Option<&str>)> {
    let rest = fault.strip_prefix("test-")?;
    let (number, way) =
        rest.split_once('-').map_or((rest, None), |(number, way)| (number, Some(way)));
    Some((number.parse().ok().filter(|&number| number > 0)?, way))
}
