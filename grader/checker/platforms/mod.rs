//! The part of the grader's `platforms` that the checker needs.

pub mod intake;
