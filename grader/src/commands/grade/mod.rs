//! `grader grade`. An output folder is used run after run, so most of this is what it remembers.

mod again;
mod command;
mod conditions;
mod flags;
mod identity;
mod inputs;
mod old_results;
mod students;

pub use again::{Again, again};
pub use command::run;
