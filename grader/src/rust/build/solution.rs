//! One solution, built: first alone, where it cannot read the tests, and then with each set of them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::compiler::{Compiled, Compiler, Product, Unit};
use super::diagnostics::Error;
use super::salvage::Salvage;
use super::test_code::TestCode;
use super::test_repair::Repairs;
use super::{generated, refusals, stand_in};
use crate::assignment::{Assignment, Function, Target, TargetKind};
use crate::common::sources::Sources;
use crate::common::text;
use crate::course;
use crate::evidence::Message;
use crate::sandbox::Cell;
use crate::source;

/// Each round mends at least one item. No honest file needs as many.
const MOST_ROUNDS: usize = 40;

pub struct Build<'a> {
    compiler: &'a Compiler<'a>,
    pub cell: Cell<'a>,
    pub salvage: Salvage<'a>,
    /// False if the solution could not be made to compile. Then there are no programs.
    pub compiles: bool,
    /// The limit that stopped the compiler, if one did.
    pub limit: Option<String>,
    /// The files that hold the errors which could not be mended.
    files_with_errors: Vec<String>,
    /// By the place of the target.
    pub tests: BTreeMap<usize, TestProgram>,
    pub observer: Option<TestProgram>,
}

/// Tests or comparisons, linked with the solution.
#[derive(Default)]
pub struct TestProgram {
    /// `None` if it could not be made to compile.
    pub path: Option<PathBuf>,
    pub repairs: Repairs,
    /// The tests as they were compiled in the end.
    pub code: Sources,
    /// The limit that stopped the compiler, if one did.
    limit: Option<String>,
}

impl TestProgram {
    /// What a student may be told about the stub of a test, or about a test that is gone.
    pub fn reason(&self, stub: &str) -> &str {
        let own = stub
            .strip_prefix('#')
            .and_then(|number| self.repairs.reasons.get(number.parse::<usize>().ok()?));
        own.or(self.repairs.reasons.first()).map_or("", String::as_str)
    }

    /// All that rustc said of the tests, for the instructor.
    pub fn errors(&self) -> String {
        let errors = self.repairs.errors.iter().map(|error| &*error.rendered);
        text::shorten(errors.collect::<String>().trim(), 3000)
    }
}

impl<'a> Build<'a> {
    /// Compiles the library and the programs, mending them if `may_salvage`. `tests` will follow.
    pub fn new(
        compiler: &'a Compiler<'a>,
        submitted: &Sources,
        tests: &[TestCode],
        may_salvage: bool,
    ) -> Result<Self> {
        let assignment = compiler.assignment;
        let own = submitted.map_rust(|_, text| source::without_tests(text));
        let mut salvage = Salvage::new(
            &assignment.interface,
            compiler.offered_crates(),
            &assignment.given_code,
            own,
        );
        salvage.original = submitted.clone();
        salvage.fill_in_missing_files(!assignment.may_add_modules());
        Self::of(compiler, salvage, tests, may_salvage)
    }

    /// The same solution, with the model's functions in place of those of `functions` for which that
    /// compiles, if it does for any. Nothing that rustc says of it may be shown.
    pub fn with_stand_ins<'f>(
        &self,
        mut functions: Vec<&'f Function>,
        tests: &[TestCode],
    ) -> Result<Option<(Self, Vec<&'f Function>)>> {
        while !functions.is_empty() {
            let (mut salvage, mut names) = (self.salvage.clone(), Vec::new());
            for (number, function) in functions.iter().enumerate() {
                // In a file of its own with a name that cannot be guessed, it cannot be read as text.
                let name = format!("{}.in", course::new_secret()?);
                if let Some((signature, body)) = stand_in::of(self.assignment(), function, number) {
                    let file = salvage.file_of(function).unwrap_or(&function.file);
                    let folder = file.rsplit_once('/').map(|(folder, _)| format!("{folder}/"));
                    salvage.code.set(&format!("{}{name}", folder.unwrap_or_default()), body);
                    salvage.define(function, &signature, &format!("{{ include!({name:?}) }}"));
                }
                names.push(name);
            }
            let build = Self::of(self.compiler, salvage, tests, true)?;
            let mut is_fit = names.iter().map(|name| {
                build.salvage.code.rust().any(|(_, text)| text.contains(name))
                    && !build.files_with_errors.iter().any(|path| path.ends_with(name))
            });
            functions.retain(|_| is_fit.next() == Some(true));
            if functions.len() == names.len() {
                return Ok(build.compiles.then_some((build, functions)));
            }
        }
        Ok(None)
    }

    fn of(
        compiler: &'a Compiler<'a>,
        salvage: Salvage<'a>,
        tests: &[TestCode],
        may_salvage: bool,
    ) -> Result<Self> {
        let cell = compiler.workspace.cell()?;
        let mut build = Self {
            compiler,
            cell,
            salvage,
            compiles: false,
            limit: None,
            files_with_errors: Vec::new(),
            tests: BTreeMap::new(),
            observer: None,
        };
        for round in 1..=2 * MOST_ROUNDS {
            if build.salvage.was_mended && !may_salvage {
                break;
            }
            match build.compile_alone(tests)? {
                Compiled::Done(..) => {
                    build.compiles = true;
                    break;
                }
                Compiled::Stopped { reason, .. } => {
                    build.salvage.add_message(Message::new(None, None, &reason));
                    build.limit = Some(reason);
                    break;
                }
                Compiled::Errors(errors) => {
                    let spots = errors.iter().flat_map(|error| &error.spots);
                    let files: Vec<String> = spots.map(|spot| spot.path.clone()).collect();
                    let is_in_a_stand_in = files.iter().any(|path| path.ends_with(".in"));
                    let is_mended = may_salvage
                        && !is_in_a_stand_in
                        && if round < MOST_ROUNDS {
                            build.salvage.mend(&errors)
                        } else {
                            build.salvage.give_up_a_file(&errors)
                        };
                    if !is_mended {
                        build.salvage.report(&errors);
                        build.files_with_errors = files;
                        break;
                    }
                }
            }
        }
        Ok(build)
    }

    /// Each library and program that some test needs, until one fails.
    fn compile_alone(&self, tests: &[TestCode]) -> Result<Compiled> {
        let (assignment, code) = (self.compiler.assignment, &self.salvage.code);
        let is_theirs = |path: &str| {
            self.salvage.original.get(path).is_some()
                && !self.salvage.replaced_files.iter().any(|own| own == path)
        };
        let refused = refusals::find(assignment, code, is_theirs);
        if !refused.is_empty() {
            return Ok(Compiled::Errors(refused));
        }
        let is_tested = |place: usize| tests.iter().any(|tests| tests.target == place);
        let is_linked = assignment.files.texts_in("comparisons").rust().next().is_some()
            || tests.iter().any(|tests| tests.target > 0);
        let mut compiled = Compiled::Done(PathBuf::new(), Vec::new());
        for (place, target) in assignment.package.targets.iter().enumerate() {
            let product = match target.kind {
                TargetKind::Library if is_linked || assignment.tests_start_programs() => {
                    Product::Itself
                }
                TargetKind::Program if assignment.tests_start_programs() => Product::Itself,
                TargetKind::Library => Product::Checked,
                TargetKind::Program if is_tested(place) || place == 0 => Product::Checked,
                TargetKind::Program | TargetKind::Tests => continue,
            };
            compiled = self.compiler.compile(
                &self.cell,
                &Unit { target, product, code, opt_level: assignment.opt_level() },
            )?;
            if !matches!(compiled, Compiled::Done(..)) {
                break;
            }
        }
        Ok(compiled)
    }

    /// Links the tests and the comparisons with it.
    pub fn link(mut self, tests: &[TestCode]) -> Result<Self> {
        let assignment = self.compiler.assignment;
        for code in tests.iter().filter(|_| self.compiles) {
            let program = self.link_tests(code)?;
            self.tests.insert(code.target, program);
        }
        if self.compiles && !assignment.comparisons.is_empty() {
            let (target, code) = generated::observer(assignment);
            // It only passes values on, so it is not worth optimising.
            self.observer = Some(self.compile_tests(
                &target,
                Product::Observer,
                code,
                &Sources::default(),
                0,
            )?);
        }
        let limit = self.programs().find_map(|program| program.limit.clone());
        Ok(Self { limit: self.limit.or(limit), ..self })
    }

    pub fn link_tests(&self, tests: &TestCode) -> Result<TestProgram> {
        let assignment = self.compiler.assignment;
        let target = &assignment.package.targets[tests.target];
        let Some(beside) = tests.beside(assignment, &self.salvage.code) else {
            let reasons =
                vec!["a macro of yours defines another whose name is not written out".to_string()];
            return Ok(TestProgram {
                repairs: Repairs { reasons, ..Repairs::default() },
                ..TestProgram::default()
            });
        };
        self.compile_tests(
            target,
            Product::Tests,
            tests.files.clone(),
            &beside,
            assignment.opt_level(),
        )
    }

    fn compile_tests(
        &self,
        target: &Target,
        product: Product,
        mut tests: Sources,
        beside: &Sources,
        opt_level: u8,
    ) -> Result<TestProgram> {
        let (mut repairs, mut path, mut limit) = (Repairs::default(), None, None);
        for _ in 0..MOST_ROUNDS {
            let code = beside.iter().chain(tests.iter()).collect();
            match self
                .compiler
                .compile(&self.cell, &Unit { target, product, code: &code, opt_level })?
            {
                Compiled::Done(program, mut warnings) => {
                    warnings.retain(|warning| repairs.changes_a_meaning(&tests, warning));
                    if warnings.is_empty() {
                        path = Some(program);
                    } else if repairs.repair(&mut tests, warnings) {
                        continue;
                    }
                }
                Compiled::Errors(errors) => {
                    if repairs.repair(&mut tests, errors) {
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
        Ok(TestProgram { path, repairs, code: tests, limit })
    }

    /// The program that draws inputs, linked with the model.
    pub fn author(
        compiler: &'a Compiler<'a>,
        target: &Target,
        code: &Sources,
    ) -> Result<(Self, PathBuf)> {
        let assignment = compiler.assignment;
        let model = Self::new(compiler, &generated::opened_model(assignment), &[], false)?
            .of_the_model()?;
        let unit =
            Unit { target, product: Product::Author, code, opt_level: assignment.opt_level() };
        let problem = match compiler.compile(&model.cell, &unit)? {
            Compiled::Done(program, _) => return Ok((model, program)),
            Compiled::Errors(errors) => {
                errors.into_iter().map(|error: Error| error.rendered).collect()
            }
            Compiled::Stopped { reason, .. } => reason,
        };
        bail!(
            "the comparisons of {} do not compile:\n{}",
            assignment.shown,
            text::shorten(problem.trim(), 4000)
        )
    }

    /// An error unless it compiles, as the model must.
    pub fn of_the_model(self) -> Result<Self> {
        if !self.compiles {
            self.compiler.check_set_up(&self.compiler.workspace.cell()?)?;
            bail!(
                "the model solution in {} does not compile:\n{}",
                self.compiler.assignment.shown,
                self.errors()
            );
        }
        Ok(self)
    }

    pub fn assignment(&self) -> &'a Assignment {
        self.compiler.assignment
    }

    pub fn errors(&self) -> String {
        self.salvage.messages.iter().map(|message| &*message.text).collect::<Vec<_>>().join("\n\n")
    }

    pub fn programs(&self) -> impl Iterator<Item = &TestProgram> {
        self.tests.values().chain(&self.observer)
    }
}
