//! Linked into every submission. It offers the submission nothing that could earn a mark.
//!
//! The grader builds this crate with bare rustc, so it can have no dependencies.

mod data;
#[cfg(target_os = "linux")]
mod entropy;
pub mod probes;
#[cfg(target_os = "linux")]
mod programs;
mod warm;

pub use data::{Lines, lines_of};
pub use warm::instantiate_common_generics;
