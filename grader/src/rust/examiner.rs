//! Gathers the evidence about one submission: reads it, builds it, and takes it through the tests.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::build::{Build, Compiler};
use super::inspect::{self, wrapping};
use super::test::{self, Miss, Prepared, Suite, Teacher, Trial};
use crate::assignment::{Function, MarkedTest, Plan};
use crate::common::sources::{Sources, short_name};
use crate::common::text;
use crate::evidence::{BuildReport, Evidence, Failure, Outcome, TestRun, Verdict};
use crate::source;

/// Under a deadline: the most time that is kept back for each test still to come, and the time for
/// all the public checks, and for the feedback on one test.
const RESERVE: Duration = Duration::from_secs(30);
const FOR_PUBLIC_CHECKS: Duration = Duration::from_secs(96);
const FOR_A_LESSON: Duration = Duration::from_secs(6);

#[derive(Clone, Copy)]
pub struct Options {
    /// Whether code that does not compile is marked in part.
    pub may_salvage: bool,
    /// When the marked tests must be over, by the clock, whatever their own limits say.
    pub deadline: Option<Instant>,
    pub runs_public_checks: bool,
}

pub struct Examiner<'a> {
    suite: Suite<'a>,
    options: Options,
}

/// One submission as it is, and with each set of stand-ins that some test has needed.
type Trials<'a> = BTreeMap<Vec<String>, Trial<'a>>;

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
            let suite = Suite::new(compiler, prepared, plan, secret);
            (checked.join().expect("compiling does not panic"), suite)
        });
        checked?;
        Ok(Self { suite: suite?, options })
    }

    /// An error is always the grader's or the machine's, and never the student's.
    pub fn examine(&self, submitted: &Sources) -> Result<Evidence> {
        let (compiler, assignment) = (self.suite.compiler, self.suite.compiler.assignment);
        let written = submitted.map_rust(|_, text| source::without_fences(text));
        let mut wrappings = Vec::new();
        let repaired = written.map_rust(|path, text| {
            if assignment.settings.penalties.package_line.is_none() {
                return text.to_string();
            }
            let (text, faults) = wrapping::repair(&assignment.interface, path, text);
            wrappings.extend(faults.into_iter().take(3));
            text
        });
        let cell = compiler.workspace.cell()?;
        let inspection = inspect::inspect(
            &compiler.tools,
            &cell,
            &assignment.interface,
            assignment.judges_style(),
            &written,
            &repaired,
        )?;
        drop(cell);

        let mut build = self.build(&repaired, self.options.may_salvage)?;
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
                    crate::evidence::Message::new(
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
            };
            return Ok(Evidence { wrappings, inspection, build, tests: None });
        }
        let mut trials = Trials::from([(Vec::new(), Trial::new(&self.suite, build))]);
        let (tests, reached_stubs) = self.take_tests(&mut trials, &uncallable)?;
        let build = report(&trials[&Vec::new()].build, &tests, reached_stubs);
        Ok(Evidence { wrappings, inspection, build, tests: Some(tests) })
    }

    /// Whether a solution passes every test. `None` if it does not compile. No feedback is sought.
    pub fn passes(&self, solution: &Sources) -> Result<Option<bool>> {
        let mut trial = Trial::new(&self.suite, self.build(solution, false)?);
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

    /// Whether a solution compiles by itself, whatever the tests make of it.
    pub fn compiles(compiler: &Compiler, prepared: &Prepared, solution: &Sources) -> Result<bool> {
        Ok(Build::new(compiler, solution, &prepared.tests, false)?.compiles)
    }

    fn build(&self, solution: &Sources, may_salvage: bool) -> Result<Build<'a>> {
        let tests = &self.suite.prepared.tests;
        Build::new(self.suite.compiler, solution, tests, may_salvage)?.link(tests)
    }

    /// Also returns the names of the stubs that any test reached.
    fn take_tests<'t>(
        &'t self,
        trials: &mut Trials<'t>,
        uncallable: &[&Function],
    ) -> Result<(TestRun, Vec<String>)> {
        let (plan, own) = (self.suite.plan, Vec::new());
        let broken = self.broken_functions(&trials[&own].build, uncallable);
        let mut public = Vec::new();
        if self.options.runs_public_checks {
            let misses = trials[&own].take_public(Instant::now() + FOR_PUBLIC_CHECKS)?;
            let describe = |(test, miss): (_, Option<Miss>)| {
                Some(test::public_result(&trials[&own], test, &miss?))
            };
            public = plan.public.iter().zip(misses).map(describe).collect();
        }
        self.trial(trials, &own)?.run_all_cases(self.options.deadline)?;

        let (mut verdicts, mut misses, mut reached) = (Vec::new(), Vec::new(), Vec::new());
        for (place, test) in plan.tests.iter().enumerate() {
            let (mut stand_ins, until) = (Vec::new(), self.time_for(place));
            if let Some(name) = test
                .about
                .iter()
                .find(|name| trials[&own].build.salvage.replaced_types.contains(name))
            {
                let reason = format!(
                    "This test is about `{name}`, whose definition is missing or does not compile."
                );
                verdicts.push(Verdict {
                    failure: Some(Box::new(Failure { reason, ..Failure::default() })),
                    stand_ins,
                });
                misses.push(None);
                continue;
            }
            let mut miss = self.trial(trials, &own)?.take(place, until)?;
            if let Some(stub) = miss.as_ref().and_then(Miss::stub) {
                reached.push(stub.to_string());
                let is_at_fault =
                    test.about.is_empty() || test.about.iter().any(|name| name == stub);
                stand_ins.extend(
                    broken
                        .iter()
                        .filter(|path| !is_at_fault && !test.about.contains(path))
                        .cloned(),
                );
            }
            if !stand_ins.is_empty() && self.trial(trials, &stand_ins)?.build.compiles {
                miss = self.trial(trials, &stand_ins)?.take(place, until)?;
            } else {
                stand_ins.clear();
            }
            let failure =
                miss.as_ref().map(|miss| Box::new(test::failure(&trials[&stand_ins], test, miss)));
            verdicts.push(Verdict { failure, stand_ins });
            misses.push(miss);
        }
        let was_strained = trials.values().any(Trial::was_strained);

        let failed: Vec<&MarkedTest> = plan
            .tests
            .iter()
            .zip(&misses)
            .filter(|(_, miss)| miss.is_some())
            .map(|(test, _)| test)
            .collect();
        for (place, (verdict, miss)) in verdicts.iter_mut().zip(&misses).enumerate() {
            if let (Some(failure), Some(miss)) =
                (&mut verdict.failure, miss.as_ref().filter(|miss| miss.stub().is_none()))
            {
                self.teach(trials, place, &verdict.stand_ins, miss, &failed, failure)?;
            }
        }
        Ok((TestRun { verdicts, was_strained, public }, reached))
    }

    /// Fills in the lesson of the test at `place`, which is one of those that `failed`.
    fn teach<'t>(
        &'t self,
        trials: &mut Trials<'t>,
        place: usize,
        stand_ins: &[String],
        miss: &Miss,
        failed: &[&MarkedTest],
        failure: &mut Failure,
    ) -> Result<()> {
        let now = Instant::now();
        let until = self.options.deadline.map(|end| end.max(now + FOR_A_LESSON).min(now + RESERVE));
        if self.options.deadline.is_some_and(|end| now > end + 2 * RESERVE) {
            return Ok(());
        }
        let (teacher, trial) =
            (Teacher::new(&self.suite, place, until), self.trial(trials, stand_ins)?);
        failure.lesson.example = teacher.example(trial, miss)?;
        if let Some(message) = teacher.message(trial, miss)? {
            failure.reason += &format!("\n\nThe test says: {message}");
        }
        // With the model's functions for those that fail tests of their own, only this test's fault is left.
        let suspects = self.suspects(&trial.build, &self.suite.plan.tests[place], failed);
        let mut miss = miss.clone();
        let mut others = [stand_ins, &suspects].concat();
        others.sort();
        others.dedup();
        let trial = match self.trial(trials, &others)? {
            trial if others == stand_ins => trial,
            trial => match trial.take(place, until)? {
                None => {
                    failure.lesson.follows_from = suspects;
                    return Ok(());
                }
                Some(own) if own.stub().is_none() => {
                    miss = own;
                    trial
                }
                Some(_) => self.trial(trials, stand_ins)?,
            },
        };
        // What does not happen with the real data files is no mistake of the student's.
        if failure.lesson.example.is_some()
            || !matches!(miss, Miss::Input(_))
            || !self.suite.plan.tests[place].cases.is_empty()
        {
            failure.lesson.mistakes = teacher.mistakes(trial, &miss)?;
        }
        Ok(())
    }

    /// The submission with the model's functions at these paths, which is built when first needed.
    fn trial<'t, 'm>(
        &'t self,
        trials: &'m mut Trials<'t>,
        stand_ins: &[String],
    ) -> Result<&'m mut Trial<'t>> {
        if !trials.contains_key(stand_ins) {
            let (tests, all) =
                (&self.suite.prepared.tests, &self.suite.compiler.assignment.interface.functions);
            let functions: Vec<&Function> =
                all.iter().filter(|function| stand_ins.contains(&function.path())).collect();
            let build = trials[&Vec::new()].build.with_stand_ins(&functions, tests)?.link(tests)?;
            trials.insert(stand_ins.to_vec(), Trial::new(&self.suite, build));
        }
        Ok(trials.get_mut(stand_ins).expect("it was just made"))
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

    /// The functions that those of `test` call, and that another failed test is about.
    fn suspects(&self, build: &Build, test: &MarkedTest, failed: &[&MarkedTest]) -> Vec<String> {
        let functions = &self.suite.compiler.assignment.interface.functions;
        let mut called = self.named_by(build, &test.about);
        called.retain(|path| {
            !test.about.contains(path)
                && failed.iter().any(|other| other.about.contains(path))
                && functions.iter().any(|function| function.path() == *path)
        });
        called
    }

    fn named_by(&self, build: &Build, paths: &[String]) -> Vec<String> {
        let interface = &self.suite.compiler.assignment.interface;
        source::named_by(&build.salvage.code, paths, |owner, name| {
            interface.function(owner, name).is_some()
        })
    }

    /// Under a deadline, a test that hangs must leave time for those after it.
    fn time_for(&self, place: usize) -> Option<Instant> {
        let (end, now, tests) = (self.options.deadline?, Instant::now(), &self.suite.plan.tests);
        let to_come =
            tests[place + 1..].iter().filter(|test| !test.input_sets.is_empty()).count() as u32;
        let reserve = RESERVE.min(end.saturating_duration_since(now) / (to_come + 1));
        Some((end - reserve * to_come).max(now + reserve.min(RESERVE / 6)))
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

fn report(build: &Build, tests: &TestRun, reached_stubs: Vec<String>) -> BuildReport {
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
    left_out.extend(
        (uncompiled > 0)
            .then(|| format!("{} that did not compile with it", text::count(uncompiled, "test"))),
    );
    BuildReport { outcome, messages: salvage.messages.clone(), left_out }
}
