//! One solution, built alone, where it cannot read the tests, and mended if it does not compile.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::cargo::{Kind, Recipe, Refusal, Step};
use super::compiler::{Compiled, Compiler, Product, Unit};
use super::diagnostics::Error;
use super::handed_in::HandedIn;
use super::salvage::Salvage;
use super::scripts::Scripts;
use super::site::Site;
use super::test_code::TestCode;
use super::test_program::TestProgram;
use super::{own_tests, refusals};
use crate::assignment::{Assignment, TargetKind};
use crate::common::files;
use crate::common::sources::Sources;
use crate::evidence::Message;
use crate::rust::tools::Tools;
use crate::sandbox::Cell;

/// Each round mends at least one item. No honest file needs as many.
pub(super) const MOST_ROUNDS: usize = 40;

pub struct Build<'a> {
    pub(super) compiler: &'a Compiler<'a>,
    pub cell: Cell<'a>,
    pub salvage: Salvage<'a>,
    /// False if the solution could not be made to compile. Then there are no programs.
    pub compiles: bool,
    /// The limit that stopped the compiler, if one did.
    pub limit: Option<String>,
    /// What rustc warned of in the library and the programs.
    pub(super) warnings: Vec<Error>,
    /// By the number of the program.
    pub tests: BTreeMap<usize, TestProgram>,
    pub observer: Option<TestProgram>,
    handed_in: Arc<HandedIn>,
    /// That of `handed_in`, once its build scripts have run.
    recipe: Arc<Recipe>,
    /// Where `salvage` holds some of the model: the code that the student's programs may read.
    readable: Option<Sources>,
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
        let handed_in = HandedIn::new(compiler, submitted)?;
        // A file that holds only the course's tests is there for a `mod` line to find, but is empty.
        let emptied = assignment.unit_test_files.iter().map(|path| (&**path, ""));
        let given = assignment.given_code.iter().chain(emptied).collect();
        let own = own_tests::without_own_tests(&handed_in.code);
        let mut salvage =
            Salvage::new(&assignment.interface, handed_in.recipe.offered_crates(), &given, own);
        salvage.original = handed_in.code.clone();
        salvage.fill_in_missing_files(!assignment.may_add_modules());
        let build = |handed_in: &HandedIn, may_salvage| {
            Self::start(compiler, Arc::new(handed_in.clone()), salvage.clone(), None)?
                .compile(tests, may_salvage)
        };
        // The course's edition comes first, since its unit tests are written in that.
        let other = handed_in.in_its_own_edition(assignment, submitted);
        for way in other.iter().flat_map(|other| [&handed_in, other]) {
            let whole = build(way, false)?;
            if whole.compiles {
                return Ok(whole);
            }
        }
        build(&handed_in, may_salvage)
    }

    /// Code that is the course's own throughout, built with the course's manifests.
    pub(super) fn of(
        compiler: &'a Compiler<'a>,
        salvage: Salvage<'a>,
        tests: &[TestCode],
        may_salvage: bool,
    ) -> Result<Self> {
        let handed_in = HandedIn::new(compiler, &Sources::default())?;
        Self::start(compiler, Arc::new(handed_in), salvage, None)?.compile(tests, may_salvage)
    }

    /// This solution again, with some of the model's code in it.
    pub(super) fn with_code(&self, salvage: Salvage<'a>, tests: &[TestCode]) -> Result<Self> {
        let build = Self::start(
            self.compiler,
            self.handed_in.clone(),
            salvage,
            Some(self.readable().clone()),
        )?;
        // A procedural macro runs inside rustc, where it could read the model's code.
        let is_their_macro = |step: &Step| {
            step.kind == Kind::Macro && self.salvage.original.get(&step.root).is_some()
        };
        let is_used = |step: &&Step| {
            self.recipe.steps.iter().any(|other| other.uses(step) && other.kind != Kind::Tests)
        };
        if self.recipe.steps.iter().filter(is_used).any(is_their_macro) {
            return Ok(build);
        }
        build.compile(tests, true)
    }

    /// This solution again with its tests, after the grader has put probes in its `code`.
    pub fn rewritten(&self, code: Sources, tests: &[TestCode]) -> Result<Self> {
        let (salvage, readable) = (self.salvage.with_code(code), Some(self.readable().clone()));
        let build = Self::start(self.compiler, self.handed_in.clone(), salvage, readable)?;
        build.compile(tests, false)?.link(tests)
    }

    /// The same in a cell of its own, where its programs find none of its Rust.
    pub(super) fn without_its_source(&self) -> Result<Self> {
        let code = &self.salvage.code;
        let mut copy =
            Self::start(self.compiler, self.handed_in.clone(), self.salvage.clone(), None)?;
        // Then it has the path of its cell compiled into it.
        if code.rust().any(|(_, text)| text.contains("CARGO_MANIFEST_DIR")) {
            copy = copy.compile(&[], false)?;
        } else {
            (copy.compiles, copy.recipe) = (self.compiles, self.recipe.clone());
            for step in self.recipe.steps.iter().filter(|step| self.site().product(step).exists()) {
                let path = copy.site().product(step);
                copy.cell.write(&path, &self.cell.read(&self.site().product(step))?)?;
                files::set_mode(&path, 0o755)?;
            }
        }
        copy.readable = Some(code.iter().filter(|(path, _)| !path.ends_with(".rs")).collect());
        Ok(copy)
    }

    fn start(
        compiler: &'a Compiler<'a>,
        handed_in: Arc<HandedIn>,
        salvage: Salvage<'a>,
        readable: Option<Sources>,
    ) -> Result<Self> {
        let (compiles, limit, warnings, tests, observer) = Default::default();
        let (cell, recipe) = (compiler.workspace.cell()?, handed_in.recipe.clone());
        Ok(Self {
            compiler,
            cell,
            salvage,
            compiles,
            limit,
            warnings,
            tests,
            observer,
            handed_in,
            recipe,
            readable,
        })
    }

    fn compile(mut self, tests: &[TestCode], may_salvage: bool) -> Result<Self> {
        while let Err(error) = self.run_build_scripts() {
            let Refusal(said) = error.downcast()?;
            let is_own = self.readable.is_none();
            if !self.salvage.give_up_a_script(&self.handed_in.scripts, &said, may_salvage && is_own)
            {
                return Ok(self);
            }
        }
        if let Some(edition) = &self.handed_in.edition {
            let steps = Arc::make_mut(&mut self.recipe).steps.iter_mut();
            let own = steps.filter(|step| {
                step.is_of_the_crate_itself() && self.salvage.code.get(&step.root).is_some()
            });
            own.for_each(|step| step.edition = edition.clone());
        }
        if let Some(name) = &self.handed_in.library {
            Arc::make_mut(&mut self.recipe).also_call_the_library(name, self.compiler.assignment);
        }
        for round in 1..=2 * MOST_ROUNDS {
            if self.salvage.was_mended && !may_salvage {
                break;
            }
            match self.compile_alone(tests)? {
                Compiled::Done(_, warnings) => {
                    (self.compiles, self.warnings) = (true, warnings);
                    break;
                }
                Compiled::Stopped { reason, .. } => {
                    self.salvage.add_message(Message::new(None, None, &reason));
                    self.limit = Some(reason);
                    break;
                }
                Compiled::Errors(errors) if self.empty_other_weeks(&errors) => {}
                Compiled::Errors(errors) => {
                    let mut spots = errors.iter().flat_map(|error| &error.spots);
                    let is_in_a_stand_in = spots.any(|spot| spot.path.ends_with(".in"));
                    let is_mended = may_salvage
                        && !is_in_a_stand_in
                        && if round < MOST_ROUNDS {
                            self.salvage.mend(&errors)
                        } else {
                            self.salvage.give_up_a_file(&errors)
                        };
                    if !is_mended {
                        self.salvage.report(&errors);
                        break;
                    }
                }
            }
        }
        Ok(self)
    }

    /// Another week's answer need not fit this student's work, since their own copy has no bodies.
    /// False if no error lies in such an answer.
    fn empty_other_weeks(&mut self, errors: &[Error]) -> bool {
        let other_weeks = &self.assignment().other_weeks;
        let mut has_changed = false;
        for spot in errors.iter().flat_map(|error| error.spots_in(other_weeks)) {
            let emptied = other_weeks.get(&spot.path).unwrap_or_default();
            has_changed |= self.salvage.code.get(&spot.path) != Some(emptied);
            self.salvage.code.set(&spot.path, emptied.to_string());
        }
        has_changed
    }

    fn run_build_scripts(&mut self) -> Result<()> {
        if !self.handed_in.scripts.is_empty() {
            self.recipe = Arc::new(self.scripts().run()?);
        }
        Ok(())
    }

    fn scripts(&self) -> Scripts<'_> {
        let HandedIn { recipe, scripts, .. } = &*self.handed_in;
        Scripts {
            compiler: self.compiler,
            cell: &self.cell,
            recipe,
            paths: scripts,
            code: self.readable(),
        }
    }

    /// Each library and program that some test needs, until one fails.
    fn compile_alone(&self, tests: &[TestCode]) -> Result<Compiled> {
        let (assignment, code) = (self.assignment(), &self.salvage.code);
        let is_theirs = |path: &str| {
            self.salvage.original.get(path).is_some()
                && !self.salvage.replaced_files.iter().any(|own| own == path)
        };
        let refused = refusals::find(assignment, code, is_theirs);
        // Under stand-ins, the student's code has been through this already.
        if !refused.is_empty() && self.readable.is_none() {
            return Ok(Compiled::Errors(refused));
        }
        let (mut warnings, mut denied) = (Vec::new(), Vec::new());
        for (step, product) in self.steps_alone(tests) {
            let compiled = self.compiler.compile(self.site(), &Unit { step, product, code })?;
            let Compiled::Done(_, more) = compiled else { return Ok(compiled) };
            denied.extend(self.compiler.lints.denied(step, &more, code, is_theirs));
            warnings.extend(more);
        }
        let denied = self.salvage.lints_that_count(denied);
        Ok(if denied.is_empty() {
            Compiled::Done(PathBuf::new(), warnings)
        } else {
            Compiled::Errors(denied)
        })
    }

    /// In order. What only its own unit tests need is checked, and no more.
    fn steps_alone(&self, tests: &[TestCode]) -> Vec<(&Step, Product)> {
        let (assignment, recipe) = (self.assignment(), &*self.recipe);
        let targets = &assignment.package.targets;
        let of_tests: Vec<&Step> =
            tests.iter().filter_map(|tests| recipe.tests_of(&targets[tests.target])).collect();
        let mut linked = recipe.before(&of_tests);
        linked.retain(|step| self.salvage.code.get(&step.root).is_some());

        let is_called = assignment.files.texts_in("comparisons").rust().next().is_some()
            || tests.iter().any(|tests| tests.root.is_some())
            || assignment.students_tests().next().is_some();
        let mut checked = Vec::new();
        for (index, target) in targets.iter().enumerate() {
            let is_tested = tests.iter().any(|tests| tests.target == index);
            match target.kind {
                TargetKind::Library if is_called => linked.extend(recipe.itself(target)),
                TargetKind::Program if assignment.tests_start_programs() => {
                    linked.extend(recipe.itself(target))
                }
                TargetKind::Library | TargetKind::Program if is_tested || index == 0 => {
                    checked.extend(recipe.itself(target))
                }
                _ => {}
            }
        }
        linked.extend(recipe.before(&[&linked[..], &checked].concat()));
        let is_among =
            |steps: &[&Step], step: &Step| steps.iter().any(|own| std::ptr::eq(*own, step));
        let product = |step| match (is_among(&linked, step), is_among(&checked, step)) {
            (true, _) => Some((step, Product::Itself)),
            (false, is_checked) => is_checked.then_some((step, Product::Checked)),
        };
        recipe.steps.iter().filter_map(product).collect()
    }

    /// An error unless it compiles, as the model must.
    pub fn of_the_model(self) -> Result<Self> {
        if !self.compiles {
            self.compiler.check_set_up(&self.compiler.workspace.cell()?)?;
            bail!(
                "the model solution in {} does not compile:\n{}",
                self.assignment().shown,
                self.errors()
            );
        }
        Ok(self)
    }

    /// Why its mark may be wrong, as far as building it shows.
    pub fn holds(&self) -> Vec<String> {
        let is_whole = self.compiles
            && !self.salvage.was_mended
            && self
                .programs()
                .all(|program| program.path.is_some() && !program.repairs.has_changed_a_test);
        let HandedIn { refused, ignored, scripts, .. } = &*self.handed_in;
        let of_scripts = (!scripts.is_empty()).then(|| self.scripts().doubt()).flatten();
        refused
            .iter()
            .chain(ignored.iter().filter(|_| !is_whole))
            .cloned()
            .chain(of_scripts)
            .collect()
    }

    /// The text of the files that a build script of the student's has made.
    pub fn generated(&self) -> Vec<String> {
        match self.handed_in.scripts.is_empty() {
            true => Vec::new(),
            false => self.scripts().made_by_a_student(&self.recipe),
        }
    }

    /// The crates that its code can name, besides those that come with Rust.
    pub fn crates(&self) -> Vec<String> {
        self.recipe.offered_crates()
    }

    pub fn tools(&self) -> &'a Tools<'a> {
        &self.compiler.tools
    }

    pub(in crate::rust) fn needed_to_run(&self) -> Option<PathBuf> {
        self.compiler.needed_to_run()
    }

    pub fn assignment(&self) -> &'a Assignment {
        self.compiler.assignment
    }

    pub(in crate::rust) fn site(&self) -> Site<'_> {
        self.compiler.site(&self.cell, &self.recipe)
    }

    /// The files that lie in the crate's folder while its programs run.
    pub(in crate::rust) fn readable(&self) -> &Sources {
        self.readable.as_ref().unwrap_or(&self.salvage.code)
    }

    pub fn errors(&self) -> String {
        self.salvage.messages.iter().map(|message| &*message.text).collect::<Vec<_>>().join("\n\n")
    }

    pub fn programs(&self) -> impl Iterator<Item = &TestProgram> {
        self.tests.values().chain(&self.observer)
    }
}
