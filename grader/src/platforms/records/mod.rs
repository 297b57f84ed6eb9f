//! The instructor's own files about students, and which submission each entry is about.

mod class_records;
mod columns;
mod gradebook;
mod history;
mod keys;
mod linker;
mod listed;
mod marks_column;
mod matching;
mod overrides;
mod roster;
mod table;
mod times;

pub use class_records::{ClassRecords, Records};
pub use gradebook::Gradebook;
pub use history::History;
pub use overrides::{Change, Override};
