//! Small tools that every other part may use. They know nothing of assignments or marks.

pub mod dates;
pub mod digest;
pub mod fences;
pub mod files;
pub mod hand_in;
pub mod interrupt;
pub mod json_file;
pub mod moment;
pub mod number;
pub mod parallel;
pub mod progress;
pub mod rustup;
pub mod sources;
pub mod terminal;
pub mod text;
pub mod toml_file;
