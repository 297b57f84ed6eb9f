//! The part of the grader's `common` that the checker needs.

pub mod dates;
pub mod digest;
pub mod hand_in;
pub mod moment;
pub mod number;
pub mod sources;
pub mod text;
