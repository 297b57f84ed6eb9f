//! What turns marks and decisions into the files of an output folder. It builds and runs nothing,
//! so `grade`, `review` and `merge` all end here.

mod decisions;
mod import_file;
mod location;
mod marked_folder;
mod publish;
mod seen;
mod snapshot;
mod store;

pub use decisions::{Edited, edit, known_ids};
pub use location::Location;
pub use marked_folder::{MarkedFolder, file_stem};
pub use publish::publish;
pub use seen::load_seen;
pub use snapshot::Snapshot;
pub use store::Store;
