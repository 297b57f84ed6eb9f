//! Compiles the tests and the comparisons with a solution that has been built alone.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::cargo::Step;
use super::compiler::{Compiled, Compiler, Product, Unit};
use super::reuse::Reusable;
use super::solution::{Build, MOST_ROUNDS};
use super::test_code::TestCode;
use super::test_program::TestProgram;
use super::test_repair::Repairs;
use super::{generated, own_tests};
use crate::common::sources::Sources;
use crate::common::text;

impl<'a> Build<'a> {
    pub fn link(mut self, tests: &[TestCode]) -> Result<Self> {
        let assignment = self.assignment();
        for code in tests.iter().filter(|_| self.compiles) {
            let program = self.link_tests(code)?;
            self.tests.insert(code.program, program);
        }
        if self.compiles && !assignment.comparisons.is_empty() {
            let (root, code) = generated::observer(assignment);
            let step = self.step_for(&root)?;
            self.observer =
                Some(self.compile_tests(&step, Product::Observer, code, Sources::default())?);
        }
        self.limit = self
            .limit
            .clone()
            .or_else(|| self.programs().find_map(|program| program.limit.clone()));
        Ok(self)
    }

    pub fn link_tests(&self, tests: &TestCode) -> Result<TestProgram> {
        let (assignment, site) = (self.assignment(), self.site());
        let failed = |reason: &str| TestProgram {
            repairs: Repairs { reasons: vec![reason.to_string()], ..Repairs::default() },
            ..TestProgram::default()
        };
        let step = match &tests.root {
            Some((root, edition)) => self.step_for_doctests(root, edition),
            None => site.recipe.tests_of(&assignment.package.targets[tests.target]).cloned(),
        };
        let Some(step) = &step else {
            return Ok(failed("cargo does not build it with your manifest"));
        };
        let Some((beside, tests)) = tests.beside(assignment, &self.salvage.code) else {
            return Ok(failed("a macro of yours defines another whose name is not written out"));
        };
        self.build_what_precedes(step)?;
        let reusable = &self.compiler.reusable;
        let key = Reusable::key(site, step, &tests).filter(|_| beside.is_empty());
        if let Some(key) = &key
            && reusable.fetch(key, site, step)?
        {
            let (path, step) = (Some(site.product(step)), Some(step.clone()));
            return Ok(TestProgram { path, code: tests, step, ..TestProgram::default() });
        }
        let program = self.compile_tests(step, Product::Tests, tests.clone(), beside)?;
        if let Some(key) = key.filter(|_| program.path.is_some() && program.code == tests) {
            reusable.keep(key, site, step)?;
        }
        Ok(program)
    }

    /// Compiles the libraries that `step` uses, and that are not there yet. Whatever needs one that
    /// fails will say so.
    pub(super) fn build_what_precedes(&self, step: &Step) -> Result<()> {
        let (site, nothing) = (self.site(), Sources::default());
        let missing = site.recipe.before(&[step]).into_iter();
        for step in missing.filter(|step| !site.product(step).exists()) {
            let unit = match self.salvage.code.get(&step.root) {
                Some(_) => Unit { step, product: Product::Itself, code: &self.salvage.code },
                None => Unit { step, product: Product::Helper, code: &nothing },
            };
            self.compiler.compile(site, &unit)?;
        }
        Ok(())
    }

    fn compile_tests(
        &self,
        step: &Step,
        product: Product,
        mut tests: Sources,
        mut beside: Sources,
    ) -> Result<TestProgram> {
        let (mut repairs, mut path, mut limit) = (Repairs::default(), None, None);
        for _ in 0..MOST_ROUNDS {
            let code = beside.iter().chain(tests.iter()).collect();
            match self.compiler.compile(self.site(), &Unit { step, product, code: &code })? {
                Compiled::Done(program, mut warnings) => {
                    warnings.retain(|warning| repairs.changes_a_meaning(&tests, warning));
                    if warnings.is_empty() {
                        path = Some(program);
                    } else if repairs.repair(&mut tests, warnings) {
                        continue;
                    }
                }
                Compiled::Errors(errors) => {
                    if own_tests::drop_broken_helpers(&mut beside, &errors)
                        || repairs.repair(&mut tests, errors)
                    {
                        continue;
                    }
                }
                Compiled::Stopped { reason, .. } => {
                    repairs.reasons = vec![reason.clone()];
                    limit = Some(reason);
                }
            }
            break;
        }
        Ok(TestProgram { path, repairs, code: tests, limit, step: Some(step.clone()) })
    }

    /// For a program of the grader's whose root file is `root`. Comparisons are of the latest edition.
    fn step_for(&self, root: &str) -> Result<Step> {
        let assignment = self.assignment();
        let library =
            assignment.package.library().and_then(|library| self.site().recipe.itself(library));
        let library = library.with_context(|| {
            format!("{} has comparisons, but no library for them to call", assignment.shown)
        })?;
        Ok(library.for_program(
            root,
            &assignment.tree,
            self.compiler.tools.toolchain.latest_edition(),
        ))
    }

    /// The program that draws inputs, linked with the model.
    pub fn author(
        compiler: &'a Compiler<'a>,
        root: &str,
        code: &Sources,
    ) -> Result<(Self, PathBuf)> {
        let assignment = compiler.assignment;
        let model = Self::new(compiler, &generated::opened_model(assignment), &[], false)?
            .of_the_model()?;
        let unit = Unit { step: &model.step_for(root)?, product: Product::Author, code };
        let problem = match compiler.compile(model.site(), &unit)? {
            Compiled::Done(program, _) => return Ok((model, program)),
            Compiled::Errors(errors) => errors.into_iter().map(|error| error.rendered).collect(),
            Compiled::Stopped { reason, .. } => reason,
        };
        bail!(
            "the comparisons of {} do not compile:\n{}",
            assignment.shown,
            text::shorten(problem.trim(), 4000)
        )
    }
}
