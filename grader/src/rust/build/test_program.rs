//! Tests or comparisons, linked with one solution.

use std::path::PathBuf;

use super::cargo::Step;
use super::test_repair::Repairs;
use crate::common::sources::Sources;
use crate::common::text;

#[derive(Default)]
pub struct TestProgram {
    /// `None` if it could not be made to compile.
    pub path: Option<PathBuf>,
    pub repairs: Repairs,
    /// The tests as they were compiled in the end.
    pub code: Sources,
    /// The limit that stopped the compiler, if one did.
    pub(super) limit: Option<String>,
    /// How it was compiled. It is run with the same variables.
    pub(in crate::rust) step: Option<Step>,
}

impl TestProgram {
    /// All that rustc said of the tests, for the instructor.
    pub fn errors(&self) -> String {
        let errors = self.repairs.errors.iter().map(|error| &*error.rendered);
        text::shorten(errors.collect::<String>().trim(), 3000)
    }
}
