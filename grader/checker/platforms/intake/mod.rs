//! The part of the grader's `platforms::intake` that the checker needs.

mod address;
pub mod archive;
pub mod built_from;
pub mod candidate;
pub mod choose;
pub mod course_crate;
mod crates;
pub mod entry;
pub mod expected;
pub mod file_name;
pub mod kinds;
mod left_behind;
mod listing;
mod metered;
pub mod modules;
mod repository;
mod source_root;
pub mod submission;
mod tarball;
