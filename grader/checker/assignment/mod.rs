//! The part of the grader's `assignment` that the checker needs.

pub mod cargo_toml;
mod checker_rules;
pub mod dependencies;
mod interface;

pub use checker_rules::CheckerRules;
pub use interface::*;
