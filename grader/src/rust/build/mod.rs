//! A solution becomes programs that run its tests, with stubs for whatever does not compile.

mod compiler;
mod data;
mod dependencies;
mod diagnostics;
mod generated;
mod guard;
mod harness;
mod manifest;
mod refusals;
mod salvage;
mod solution;
mod stand_in;
mod test_code;
mod test_repair;

pub use compiler::Compiler;
pub use data::{Reach, Shortcut};
pub use generated::{author, is_in_a_comparison};
pub use solution::Build;
pub use test_code::TestCode;
