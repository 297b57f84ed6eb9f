//! The overrides file: every decision that a person has made about marks. It is typed by hand and
//! written by the review page alike, and nothing is ever deleted from it.

mod change;
mod document;
mod entry;
mod file;
#[cfg(test)]
mod tests;

pub use change::{Change, Subject, test_in_fault};
pub use document::Document;
pub use entry::{CommentEntry, Entry, Signature};
pub use file::{EVERYONE, Override, Overrides, SavedComment};
