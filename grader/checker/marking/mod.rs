//! The part of the grader's `marking` that the checker needs.

pub mod inspected;
