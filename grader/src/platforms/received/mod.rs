//! All the work that has been marked into one output folder, and which of it counts.
//!
//! A run only adds. `owners` says whose each submission is, and `order` where it goes among that
//! student's versions. The last of those counts.

mod age;
mod clones;
mod commit_doubts;
mod commits;
mod order;
mod owners;
mod rewritten;
mod template;
#[cfg(test)]
mod tests;
mod update;
mod versions;

pub use order::Topic;
pub use update::{Arrival, Changes};
pub use versions::Received;
