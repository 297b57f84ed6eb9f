//! The part of the grader's `rust::build` that the checker needs.

pub mod diagnostics;
pub mod remarks;
