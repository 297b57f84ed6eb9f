//! Gathers the evidence about one submission: reads it, builds it, and takes it through the tests.

use std::time::Instant;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::broken_starter::BrokenStarter;
use super::build::{Build, Compiler};
use super::confined::Confined;
use super::inspect::{self, Inspected, Wanted};
use super::provided;
use super::test::{Prepared, Reached, Suite, TestSession, Trial, Trials, unfit_functions};
use crate::assignment::Plan;
use crate::common::progress;
use crate::common::sources::{Sources, short_name};
use crate::evidence::{BuildReport, Evidence, Outcome};
use crate::source::{self, Placed};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ExamOptions {
    /// Whether code that does not compile is marked in part.
    pub may_salvage: bool,
    /// Whether a comparison may be asked with a shorter text in place of a data file.
    pub takes_shortcuts: bool,
    /// When the marked tests must be over, by the clock, whatever their own limits say.
    #[serde(skip)]
    pub deadline: Option<Instant>,
    pub runs_public_checks: bool,
}

pub struct Examiner<'a> {
    suite: Suite<'a>,
    options: ExamOptions,
    broken_starter: Option<BrokenStarter>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        compiler: &'a Compiler<'a>,
        prepared: &'a Prepared,
        plan: &'a Plan,
        secret: &str,
        options: ExamOptions,
    ) -> Result<Self> {
        prepared.warn_of_chance(compiler.assignment);
        let (checked, suite) = std::thread::scope(|scope| {
            let checked = scope.spawn(|| compiler.check_set_up(&compiler.workspace.cell()?));
            let suite = Suite::new(compiler, prepared, plan, secret, options.takes_shortcuts);
            (checked.join().expect("compiling does not panic"), suite)
        });
        checked?;
        let mut examiner = Self { suite: suite?, options, broken_starter: None };
        if prepared.starter_is_broken {
            let starter = &compiler.assignment.interface.starter;
            let verdicts =
                examiner.examine(starter)?.tests.into_iter().flat_map(|run| run.verdicts);
            let passed = verdicts.enumerate().filter(|(_, verdict)| verdict.failure.is_none());
            examiner.broken_starter = Some(BrokenStarter(passed.map(|(place, _)| place).collect()));
        }
        Ok(examiner)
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
        let mut holds = build.holds();
        let broken_starter = self.broken_starter.as_ref().filter(|_| build.salvage.was_mended);
        if !build.compiles || (broken_starter.is_some() && BrokenStarter::has_been_done_for(&build))
        {
            let build = BuildReport {
                outcome: Outcome::Failed,
                messages: build.salvage.messages,
                left_out: Vec::new(),
                unfit: Vec::new(),
                limit: build.limit,
            };
            return Ok(Evidence { wrappings, changed, inspection, build, tests: None, holds });
        }
        let mut unfit: Vec<String> =
            unfit_functions(&build).iter().map(|function| function.label.clone()).collect();
        unfit.retain(|label| !build.salvage.stubs.contains(label));
        let mut broken = self.broken_functions(&build, &unfit);
        if !self.options.may_salvage {
            broken.clear();
            // As under cargo, one test that does not fit stops all that are built with it.
            let programs = build.tests.values_mut().chain(&mut build.observer);
            for program in programs.filter(|program| program.repairs.has_changed_a_test) {
                program.path = None;
            }
        }
        let (suite, deadline) = (&self.suite, self.options.deadline);
        let mut trials = Trials::new(suite, build);
        let run = TestSession {
            suite,
            trials: &mut trials,
            broken,
            changed: &changed,
            deadline,
            holds: &mut holds,
        };
        let (mut tests, reached) = run.all_tests(self.options.runs_public_checks)?;
        holds.extend(broken_starter.and_then(|starter| starter.charge(&mut tests)));
        let build = report(&trials.own().build, &reached, unfit);
        let is_whole = build.outcome == Outcome::Whole && build.messages.is_empty();
        holds.extend(inspection.hold_if_unread().filter(|_| is_whole));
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
        let _step = progress::step("the compiler");
        let tests = &self.suite.prepared.tests;
        Build::new(self.suite.compiler, solution, tests, may_salvage)?.link(tests)
    }

    /// The labels of the functions that are stubs, lead to one through helpers, or are `unfit`.
    fn broken_functions(&self, build: &Build, unfit: &[String]) -> Vec<String> {
        let (salvage, functions) = (&build.salvage, &build.assignment().interface.functions);
        let mut labels: Vec<String> = functions.iter().map(|one| one.label.clone()).collect();
        labels.sort();
        labels.dedup();
        let is_required = |label: &str| labels.iter().any(|own| own == label);
        let helpers: Vec<&String> = salvage.stubs.iter().filter(|one| !is_required(one)).collect();
        let leads_to_a_stub = |label: &String| {
            let label_of = |file: &str, placed: &Placed| salvage.label(file, placed);
            let starts = std::slice::from_ref(label);
            let named = source::named_by(&salvage.code, label_of, starts, is_required);
            named.iter().any(|one| helpers.contains(&one))
        };
        // Only a test that says what it is about can have stand-ins.
        let is_wanted = self.suite.plan.tests.iter().any(|test| !test.about.is_empty());
        let is_broken = |label: &&String| {
            unfit.contains(label)
                || salvage.stubs.contains(label)
                || (!helpers.is_empty() && leads_to_a_stub(label))
        };
        labels.iter().filter(|label| is_wanted && is_broken(label)).cloned().collect()
    }
}

/// The outcome says how the student's own code compiled, whatever the tests made of it.
fn report(build: &Build, reached: &Reached, unfit: Vec<String>) -> BuildReport {
    let salvage = &build.salvage;
    // Where students arrange their own modules, a file of the starter may be missing and not missed.
    let matters = |label: &&String| match salvage.missing_file_of(label) {
        Some(file) => reached.stubs.contains(label) && !salvage.is_unused(file),
        None => true,
    };
    let outcome = match () {
        _ if !salvage.replaced_files.is_empty() && !reached.has_a_verdict => Outcome::Failed,
        _ if salvage.was_mended || salvage.stubs.iter().any(|one| matters(&one)) => Outcome::Partly,
        _ => Outcome::Whole,
    };
    let is_in_a_replaced_file = |label: &String| {
        let functions = &build.assignment().interface.functions;
        functions.iter().any(|function| {
            function.label == *label && salvage.replaced_files.contains(&function.file)
        })
    };
    let stubs = salvage.stubs.iter().filter(matters).filter(|label| !is_in_a_replaced_file(label));
    let files = salvage.replaced_files.iter().map(|path| short_name(path).to_string());
    BuildReport {
        outcome,
        messages: salvage.messages.clone(),
        left_out: stubs.cloned().chain(files).collect(),
        unfit,
        limit: build.limit.clone(),
    }
}
