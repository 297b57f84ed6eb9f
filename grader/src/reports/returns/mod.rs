//! Feedback on its way back to students: a zip for the platform, or a table for a mail merge.
//!
//! Each platform's module says what its files must be called. What is in a file comes from one
//! submission's page or plain text, and so holds no more than they do.

mod annotated;
mod archive;
mod brightspace;
mod canvas;
mod changed;
mod comment;
mod delivery;
mod due;
mod editions;
mod mail_merge;
mod moodle;
#[cfg(test)]
mod regrade_tests;
mod reply;
#[cfg(test)]
mod tests;

pub use changed::{CHANGED, Changed};
pub use comment::comment;
pub use delivery::{describe, file, file_names};
pub use due::{Due, Imported};
pub use editions::Editions;
