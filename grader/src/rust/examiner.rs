//! Gathers the evidence about one submission: reads it, builds it, and takes it through the tests.

use std::time::Instant;

use anyhow::Result;

use super::build::{Build, Compiler};
use super::confined::Confined;
use super::inspect::{self, Inspected, Wanted};
use super::provided;
use super::test::{Prepared, Run, Suite, Trial, Trials};
use crate::assignment::{Function, Plan};
use crate::common::sources::{Sources, short_name};
use crate::common::text;
use crate::evidence::{BuildReport, Evidence, Message, Outcome, TestRun};
use crate::source;

#[derive(Clone, Copy)]
pub struct Options {
    /// Whether code that does not compile is marked in part.
    pub may_salvage: bool,
    /// Whether a comparison may be asked with a shorter text in place of a data file.
    pub takes_shortcuts: bool,
    /// When the marked tests must be over, by the clock, whatever their own limits say.
    pub deadline: Option<Instant>,
    pub runs_public_checks: bool,
}

pub struct Examiner<'a> {
    suite: Suite<'a>,
    options: Options,
}

impl<'a> Examiner<'a> {
    pub fn new(
        compiler: &'a Compiler<'a>,
        prepared: &'a Prepared,
        plan: &'a Plan,
        secret: &str,
        options: Options,
    ) -> Result<Self> {
        let (checked, suite) = std::thread::scope(|scope| {
            let checked = scope.spawn(|| compiler.check_set_up(&compiler.workspace.cell()?));
            let suite = Suite::new(compiler, prepared, plan, secret, options.takes_shortcuts);
            (checked.join().expect("compiling does not panic"), suite)
        });
        checked?;
        Ok(Self { suite: suite?, options })
    }

    /// An error is always the grader's or the machine's, and never the student's.
    pub fn examine(&self, submitted: &Sources) -> Result<Evidence> {
        let (compiler, assignment) = (self.suite.compiler, self.suite.compiler.assignment);
        let wanted = Wanted {
            style: assignment.judges_style(),
            wrappings: assignment.settings.penalties.package_line.is_some(),
        };
        let cell = compiler.workspace.cell()?;
        let programs = Confined { tools: &compiler.tools, cell: &cell };
        let Inspected { repaired, wrappings, inspection } =
            inspect::inspect(&programs, &assignment.interface, wanted, submitted)?;
        drop(cell);
        let changed = provided::changed(&assignment.interface, &repaired);

        let mut build = self.build(&repaired, self.options.may_salvage)?;
        let holds = build.holds();
        let uncallable = uncallable(&build, &assignment.interface.functions);
        uncallable.iter().for_each(|function| build.salvage.report_uncallable(function));
        let fits_the_tests = build
            .programs()
            .all(|program| program.path.is_some() && !program.repairs.has_changed_a_test);
        if !build.compiles || !(fits_the_tests || self.options.may_salvage) {
            let reasons = build
                .programs()
                .flat_map(|program| &program.repairs.reasons)
                .filter(|reason| !reason.is_empty());
            let messages: Vec<_> = reasons
                .map(|reason| {
                    Message::new(
                        None,
                        None,
                        &format!("error: a test does not compile with your code: {reason}"),
                    )
                })
                .collect();
            messages.into_iter().for_each(|message| build.salvage.add_message(message));
            let build = BuildReport {
                outcome: Outcome::Failed,
                messages: build.salvage.messages,
                left_out: Vec::new(),
                limit: build.limit,
            };
            return Ok(Evidence { wrappings, changed, inspection, build, tests: None, holds });
        }
        let broken = self.broken_functions(&build, &uncallable);
        let (suite, deadline) = (&self.suite, self.options.deadline);
        let mut trials = Trials::new(suite, build);
        let run = Run { suite, trials: &mut trials, broken, changed: &changed, deadline };
        let (tests, reached_stubs) = run.all_tests(self.options.runs_public_checks)?;
        let build = report(&trials.own().build, &tests, reached_stubs, &uncallable);
        Ok(Evidence { wrappings, changed, inspection, build, tests: Some(tests), holds })
    }

    /// Whether a solution passes every test. `None` if it does not compile. No feedback is sought.
    pub fn passes(&self, solution: &Sources) -> Result<Option<bool>> {
        let mut trial = Trial::new(&self.suite, self.build(solution, false)?);
        trial.has_overtime = false;
        if !trial.build.compiles {
            return Ok(None);
        }
        for place in 0..self.suite.plan.tests.len() {
            if trial.take(place, None)?.is_some() {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }

    /// The titles of the public checks that a student could fail, and yet earn full marks.
    pub fn unmarked_checks(&self) -> Vec<String> {
        self.suite.unmarked_checks()
    }

    /// Whether a solution compiles by itself, whatever the tests make of it.
    pub fn compiles(compiler: &Compiler, prepared: &Prepared, solution: &Sources) -> Result<bool> {
        Ok(Build::new(compiler, solution, &prepared.tests, false)?.compiles)
    }

    fn build(&self, solution: &Sources, may_salvage: bool) -> Result<Build<'a>> {
        let tests = &self.suite.prepared.tests;
        Build::new(self.suite.compiler, solution, tests, may_salvage)?.link(tests)
    }

    /// The paths of the functions that are stubs, lead to one through helpers, or cannot be called.
    fn broken_functions(&self, build: &Build, uncallable: &[&Function]) -> Vec<String> {
        let (functions, stubs) =
            (&self.suite.compiler.assignment.interface.functions, &build.salvage.stubs);
        let is_required = |path: &String| functions.iter().any(|function| function.path() == *path);
        let is_broken = |function: &&Function| {
            let leads_to_a_stub = || {
                self.named_by(build, &[function.path()])
                    .iter()
                    .any(|path| stubs.contains(path) && !is_required(path))
            };
            uncallable.contains(function)
                || stubs.contains(&function.path())
                || (!stubs.is_empty() && leads_to_a_stub())
        };
        let mut paths: Vec<String> =
            functions.iter().filter(is_broken).map(Function::path).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    fn named_by(&self, build: &Build, paths: &[String]) -> Vec<String> {
        let interface = &self.suite.compiler.assignment.interface;
        source::named_by(&build.salvage.code, paths, |owner, name| {
            interface.function(owner, name).is_some()
        })
    }
}

/// The functions that a test did not compile with, and that are missing or not as the starter has them.
fn uncallable<'f>(build: &Build, functions: &'f [Function]) -> Vec<&'f Function> {
    let changed = build.programs().filter(|program| program.repairs.has_changed_a_test);
    let errors: Vec<&str> =
        changed.flat_map(|program| &program.repairs.errors).map(|error| &*error.rendered).collect();
    let is_named = |name: &str| {
        errors.iter().any(|error| {
            error
                .split(|mark: char| !mark.is_alphanumeric() && mark != '_')
                .any(|word| word == name)
        })
    };
    let is_uncallable = |function: &&Function| {
        let Some(text) =
            build.salvage.file_of(function).and_then(|path| build.salvage.code.get(path))
        else {
            return is_named(&function.name) || is_named(&function.owner);
        };
        let own = source::Outline::of(text)
            .function(&function.owner, &function.name)
            .map(|item| item.opening(text));
        is_named(&function.name)
            && own.is_some_and(|own| {
                source::types_of(&own, &function.owner)
                    != source::types_of(&function.signature, &function.owner)
            })
    };
    functions.iter().filter(|function| !errors.is_empty() && is_uncallable(function)).collect()
}

fn report(
    build: &Build,
    tests: &TestRun,
    reached_stubs: Vec<String>,
    uncallable: &[&Function],
) -> BuildReport {
    let salvage = &build.salvage;
    let passes_some = tests.verdicts.iter().any(|verdict| verdict.failure.is_none());
    let outcome = match () {
        _ if !salvage.replaced_files.is_empty() && !passes_some => Outcome::Failed,
        _ if salvage.was_mended || !reached_stubs.is_empty() => Outcome::Partly,
        _ => Outcome::Whole,
    };
    let is_in_a_replaced_file = |path: &String| {
        let functions = &build.assignment().interface.functions;
        functions.iter().any(|function| {
            function.path() == *path && salvage.replaced_files.contains(&function.file)
        })
    };
    // Where students arrange their own modules, a file of the starter may be missing and not missed.
    let matters = |path: &&String| {
        !is_in_a_replaced_file(path) && (salvage.was_mended || reached_stubs.contains(path))
    };
    let mut left_out: Vec<String> = salvage.stubs.iter().filter(matters).cloned().collect();
    left_out.extend(salvage.replaced_files.iter().map(|path| short_name(path).to_string()));
    let uncompiled = reached_stubs.iter().filter(|name| !salvage.stubs.contains(name)).count();
    let uncallable = uncallable.iter().map(|function| function.path());
    let causes: Vec<String> =
        uncallable.filter(|path| uncompiled > 0 && !left_out.contains(path)).collect();
    left_out.extend(
        (uncompiled > 0 && causes.is_empty())
            .then(|| format!("{} that did not compile with it", text::count(uncompiled, "test"))),
    );
    left_out.extend(causes);
    BuildReport {
        outcome,
        messages: salvage.messages.clone(),
        left_out,
        limit: build.limit.clone(),
    }
}
