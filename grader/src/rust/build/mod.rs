//! A solution becomes programs that run its tests, with stubs for whatever does not compile.

mod cargo;
mod compiler;
mod data;
mod diagnostics;
mod generated;
mod guard;
mod handed_in;
mod harness;
mod linking;
mod lints;
mod own_tests;
mod refusals;
mod reuse;
mod salvage;
mod scripts;
mod site;
mod solution;
mod stand_in;
mod test_code;
mod test_program;
mod test_repair;
mod watch;

pub use cargo::Step;
pub use compiler::Compiler;
pub use data::{Reach, Shortcut, Use};
pub use diagnostics::Error;
pub use generated::{author, is_in_a_comparison};
pub use own_tests::without_test_items;
pub use site::Site;
pub use solution::Build;
pub use stand_in::Understudy;
pub use test_code::TestCode;
pub use test_program::TestProgram;
pub use test_repair::Repairs;
