//! The part of the grader's `rust` that the checker needs.

pub mod build;
pub mod identify;
pub mod inspect;
pub mod provided;
