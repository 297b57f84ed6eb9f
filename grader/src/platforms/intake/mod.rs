//! Folders, zips and platforms' downloads become submissions. They are only ever read.
//!
//! [`read`] takes four steps. `entry` and `archive` list the files, `layout` says whose each one
//! is, `choose` picks the sources out of each upload, and `attempts` joins partial uploads.

mod address;
mod archive;
mod attempts;
mod candidate;
mod choose;
mod class;
mod entry;
mod expected;
mod file_name;
mod kinds;
mod layout;
mod metered;
mod modules;
mod places;
mod platform;
mod read;
mod source_root;
mod submission;
mod upload;

pub use address::{Attachment, ReturnAddress};
pub(super) use attempts::{add_later, merge_timed};
pub use class::{Class, Person, Platform, Student};
pub use expected::Expected;
pub use places::Places;
pub use read::{read, read_again, read_one};
pub use submission::{Note, Submission};
