//! The part of the grader's `course` that the checker needs.

mod categories;
mod limits;

pub use categories::*;
pub use limits::Limits;
