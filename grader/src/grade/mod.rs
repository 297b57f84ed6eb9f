//! `grader grade`. An output folder is used run after run, and each run adds to it.

mod again;
mod belonging;
mod choices;
mod command;
mod conditions;
mod demo;
mod flags;
mod options;
mod other_week;
mod sent;
mod students;

pub(crate) use again::{Remarked, again};
pub use command::run;
pub use demo::demo;
pub use options::{Choices, Files, Flag, Options};
pub use sent::sent;
