//! Every file of an output folder. No other module reads or writes one.
//!
//! A [`Folder`] only reads. A [`Store`] holds the folder's lock, and writes. `layout` names the
//! files, and `upgrade` is all that knows how earlier releases kept them.

mod class_file;
mod decisions;
mod evidence;
mod folder;
mod import_file;
mod inputs;
mod kept;
mod layout;
mod location;
mod mark_history;
mod marked_folder;
mod open;
mod outputs;
mod publish;
mod regrade;
mod shared_seen;
mod snapshot;
mod stored_marks;
#[cfg(test)]
mod tests;
mod texts;
mod upgrade;
mod without_work;
mod writer;

pub use decisions::{Edited, edit};
pub use folder::Folder;
pub use inputs::{CourseIdentity, Inputs, Remembered, RunSettings};
pub use location::{Location, OverridesFile};
pub use marked_folder::{MarkedFolder, file_stem};
pub use snapshot::Snapshot;
pub use without_work::lacks_its_work;
pub use writer::Store;
