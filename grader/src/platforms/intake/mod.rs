//! Folders, archives and platforms' downloads become submissions. They are only ever read.
//!
//! [`read`] takes these steps. `entry` and `archive` list the files, and `layout` says whose each
//! one is. In each upload `repository` finds the assignment's crate, `choose` picks its modules,
//! and `built_from` adds what else it needs. Last, `attempts` joins partial uploads. In a git
//! course, `git` gives those steps the files of a commit.

mod account;
mod address;
mod archive;
mod attempts;
mod built_from;
mod candidate;
mod choose;
mod class;
mod classroom50;
mod clones;
mod course_crate;
mod crates;
mod entry;
mod expected;
mod file_name;
mod git;
mod kinds;
mod layout;
mod left_behind;
mod listing;
mod metered;
mod modules;
mod places;
mod platform;
mod read;
mod repository;
mod source_root;
mod submission;
mod tarball;
#[cfg(test)]
mod tests;
mod upload;

pub use address::{Attachment, ReturnAddress};
pub(super) use attempts::{add_later, merge_timed};
pub use class::{Class, Person, Platform, Student};
pub use course_crate::CourseCrate;
pub use expected::Expected;
pub use file_name::{is_archive, overlap, without_archive_ending};
pub use git::{Branch, Choice, Commit, CommitHashes, CommitLog, Former};
pub use places::Places;
pub use platform::EXTENDED_ON_GRADESCOPE;
pub use read::{Reopener, read, read_again, read_one};
pub use submission::{FromCommit, Note, Submission};
