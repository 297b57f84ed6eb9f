//! Who owns each file of an assignment. The handout, marking and the autograder all go by this.

mod code;
mod examples;
mod give;
mod mentions;
mod modules;
mod table;
mod tests_given;
mod usage;
mod weeks;

pub use table::{Owner, Owners, Reads};
