//! The instructor's own files about students, and which submission each entry is about.

mod canvas;
mod class_records;
mod classroom50;
mod columns;
mod comment_column;
mod deadlines;
mod directory;
mod duplicates;
mod gradebook;
mod groups;
mod handing_in;
mod import_text;
mod keys;
mod linker;
mod listed;
mod marks_column;
mod matching;
mod maximum;
mod moodle_clock;
mod moodle_number;
mod participants;
mod roster;
mod saved_id;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod times;
mod timings;
mod worksheet;

pub use class_records::{ClassRecords, Doubt, GivenTime};
pub(super) use deadlines::days_late;
pub use directory::Directory;
pub use duplicates::are_one_person;
pub use gradebook::{Gradebook, ImportFile};
pub(super) use keys::ids;
pub use keys::ids_with_kinds;
pub use tables::Records;
pub use timings::Timings;
