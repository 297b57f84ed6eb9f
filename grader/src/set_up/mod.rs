//! Joins a course to its assignment, which may be one that is built in.

pub mod built_in;
mod checker;
mod claim;
mod load;
mod narrow;
mod released;

pub use claim::{Claim, refusal};
pub use load::{SetUp, find_or_make_course};
