//! Reads the history of a clone, in a folder or an archive.
//!
//! Only `HEAD`, the branches and the objects are read, and only as entries of the upload. So a
//! repository's settings, hooks, alternates, grafts and replacements are never seen, no link is
//! followed, and nothing runs.

mod branch;
mod find;
mod history;
mod objects;
mod others;
mod refs;
mod starter;
mod tree;

pub use branch::{Branch, Commit};
pub(super) use find::is_bare;
pub use history::{Choice, CommitHashes, CommitLog, Former};
pub(super) use history::{read, reopen};
