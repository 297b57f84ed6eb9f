//! A student's own tests, linked with the model or with a known mistake, neither of which they see.

use anyhow::{Context, Result};

use super::compiler::{Compiled, Compiler, Product, Unit};
use super::own_tests::without_test_items;
use super::salvage::Salvage;
use super::solution::Build;
use super::test_program::TestProgram;
use crate::common::sources::Sources;

impl<'a> Build<'a> {
    /// The model, or a mistake's `solution`, which may have changed a given file.
    pub fn to_be_tested(compiler: &'a Compiler<'a>, solution: &Sources) -> Result<Self> {
        let assignment = compiler.assignment;
        let emptied = assignment.unit_test_files.iter().map(|path| (&**path, ""));
        let solution = without_test_items(solution);
        let own = solution.iter().filter(|(path, _)| !assignment.is_of_students_tests(path));
        let mut code: Sources = assignment.given_code.iter().chain(emptied).collect();
        own.for_each(|(path, text)| code.set(path, text.to_string()));
        let crates = compiler.recipe.offered_crates();
        let salvage = Salvage::new(&assignment.interface, crates, &code, Sources::default());
        Self::of(compiler, salvage, &[], false)
    }

    /// A copy with the tests that are among `submitted`, or else what the compiler said of them.
    pub fn with_students_tests(&self, submitted: &Sources) -> Result<Result<Self, String>> {
        let (assignment, mut build) = (self.assignment(), self.without_its_source()?);
        for index in assignment.students_tests() {
            let target = &assignment.package.targets[index];
            let Some(text) = submitted.get(&target.path) else { continue };
            let step = build.site().recipe.tests_of(target).cloned();
            let step = step.with_context(|| format!("cargo does not build {}", target.path))?;
            build.build_what_precedes(&step)?;
            let helpers =
                assignment.test_code.iter().filter(|(path, _)| !assignment.is_hidden(path));
            let code: Sources = helpers.chain([(&*target.path, text)]).collect();
            let unit = Unit { step: &step, product: Product::StudentsTests, code: &code };
            let path = match self.compiler.compile(build.site(), &unit)? {
                Compiled::Done(path, _) => Some(path),
                Compiled::Errors(errors) => {
                    return Ok(Err(errors.into_iter().map(|error| error.rendered).collect()));
                }
                Compiled::Stopped { reason, .. } => return Ok(Err(reason)),
            };
            let program = TestProgram { path, code, step: Some(step), ..TestProgram::default() };
            build.tests.insert(index, program);
        }
        Ok(Ok(build))
    }
}
