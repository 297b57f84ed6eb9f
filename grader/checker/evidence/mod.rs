//! The part of the grader's `evidence` that the checker needs.

mod finding;
mod inspection;

pub use finding::*;
pub use inspection::*;
