//! `grader grade`. An output folder is used run after run, so most of this is what it remembers.

mod again;
mod command;
mod conditions;
mod demo;
mod flags;
mod identity;
mod inputs;
mod old_results;
mod options;
mod students;

pub(crate) use again::{Again, again};
pub use command::run;
pub use demo::demo;
pub use options::{Choices, Files, Flag, Options};
