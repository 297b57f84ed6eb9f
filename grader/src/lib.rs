//! Marks a class's submissions for a Rust assignment. `docs/design.md` is the map.
//!
//! Each command of the `grader` program is one function here, which prints what the command prints.
//!
//! | To | Call |
//! |---|---|
//! | write, check and hand out an assignment | [`task::run`], [`authoring::init`] |
//! | mark a class | [`grade::run`] |
//! | decide what needs a person | [`review::run`], [`review::merge`] |
//! | show what lies behind a mark | [`audit`] |
//! | mark on Gradescope | [`gradescope`] |
//!
//! Students' code is parsed in a child process, which is the running program again. So a program
//! that marks must call [`reading::serve`] when its one argument is [`reading::COMMAND`].

mod assignment;
pub mod audit;
pub mod authoring;
mod common;
mod container;
mod course;
mod embedded;
mod evidence;
pub mod grade;
pub mod gradescope;
mod marking;
mod overrides;
mod pipeline;
mod platforms;
mod reports;
pub mod review;
mod rust;
mod sandbox;
mod set_up;
mod source;
mod store;
pub mod task;

pub use pipeline::Running;

/// The assignments that are built in.
pub mod built_in {
    pub use crate::set_up::built_in::{USUAL, names};
}

/// The command by which the grader starts itself in a container. It calls [`task::serve`].
pub const IN_CONTAINER: &str = container::COMMAND;

/// Whether an error was only the user's Ctrl-C.
pub mod interrupt {
    pub use crate::common::interrupt::{EXIT_STATUS, happened};
}

/// The child process that parses a submission.
pub mod reading {
    pub use crate::rust::reading::{COMMAND, serve};
}

/// Messages in the grader's own form.
pub mod terminal {
    pub use crate::common::terminal::{error, finish, note, print, set_up};
    pub use crate::common::text::list;
}
