//! The commands that build an assignment and write only their own few files. In a container, each
//! runs whole on a copy, and what it wrote is brought back.

mod contained;
mod kinds;

pub use contained::{run, serve};
pub use kinds::Task;
