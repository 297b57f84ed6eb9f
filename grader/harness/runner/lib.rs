//! Runs tests and comparisons at the grader's request, and reports on a private channel.
//!
//! Ordinary tests know this crate as `test`, in place of Rust's own test runner. Comparisons know
//! it as `grader`. The grader builds it with bare rustc, so that an assignment with no
//! dependencies needs no network. That is why it has no dependencies itself.

mod case;
mod channel;
mod comparisons;
mod input;
mod libtest;
mod panics;
mod random;
mod seeds;

pub use case::{Case, IntoCase};
pub use comparisons::{Answer, Mistake};
pub use input::Input;
pub use libtest::*;
pub use random::Random;

/// What the `main` functions that the grader writes call.
#[doc(hidden)]
pub mod generated {
    pub use crate::comparisons::{cases, debug, diagnosis, facts, serve};
    pub use crate::input::Reader;
}
