//! `grader verify`: whether an assignment is fit to set, before any student sees it.

mod command;
mod handout;
mod mutants;
mod outputs;
mod solutions;

pub use command::{Options, run};
pub(super) use handout::refresh;
