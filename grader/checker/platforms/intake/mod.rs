//! The part of the grader's `platforms::intake` that the checker needs.

mod address;
mod archive;
pub mod candidate;
pub mod choose;
pub mod entry;
pub mod expected;
pub mod file_name;
pub mod kinds;
mod metered;
pub mod modules;
mod source_root;
pub mod submission;
