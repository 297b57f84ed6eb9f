//! All the work that has been marked into one output folder, and which of it counts.
//!
//! Each run reads one path. It adds a version of the work of each student who is there, and leaves
//! everyone else as they were. `owners` says whose each submission is, and `update` does the rest.

mod namesakes;
mod owners;
mod update;
mod versions;

pub use update::{Arrival, Changes};
pub use versions::Received;
