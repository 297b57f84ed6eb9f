//! The part of the grader's `assignment` that the checker needs.

mod checker_rules;
mod interface;

pub use checker_rules::CheckerRules;
pub use interface::*;
