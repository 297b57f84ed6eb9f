//! Takes one built submission through all the marked tests, and follows up each that it fails.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::catching::Catches;
use super::causes::{Cause, Failed, Search};
use super::doubts::{self, Outcome};
use super::lesson::Diagnosis;
use super::miss::Miss;
use super::needs::{self, Needs};
use super::suite::Suite;
use super::trials::{StandIns, Trials};
use super::{clippy, ending, speed, wording};
use crate::common::progress;
use crate::common::text;
use crate::evidence::{Failure, TestRun, Verdict};
use crate::source::{self, Outline};

/// Under a deadline: the most time that is kept back for each test still to come, and the time for
/// all the public checks, and for the feedback on one test.
const RESERVE: Duration = Duration::from_secs(30);
const FOR_PUBLIC_CHECKS: Duration = Duration::from_secs(96);
const FOR_A_LESSON: Duration = Duration::from_secs(6);

pub struct TestSession<'r, 'a> {
    pub suite: &'r Suite<'a>,
    pub trials: &'r mut Trials<'a>,
    /// The labels of the functions that are missing, do not compile, or do not fit the tests.
    pub broken: Vec<String>,
    /// The labels of the functions that came written, and that the student has changed.
    pub changed: &'r [String],
    /// When the marked tests must be over, by the clock, whatever their own limits say.
    pub deadline: Option<Instant>,
    /// The reasons to hold the mark. Any failure that the sandbox may have caused is added.
    pub holds: &'r mut Vec<String>,
}

/// How far the tests got into the student's own code.
pub struct Reached {
    /// The names of the stubs that any test reached.
    pub stubs: Vec<String>,
    /// Whether any test ran to its verdict.
    pub has_a_verdict: bool,
}

/// How one test went.
struct Taken {
    verdict: Verdict,
    miss: Option<Miss>,
    stand_ins: StandIns,
    /// The stub that it reached with the student's own code.
    stub: Option<String>,
}

impl TestSession<'_, '_> {
    pub fn all_tests(mut self, with_public_checks: bool) -> Result<(TestRun, Reached)> {
        let public = if with_public_checks { self.public_checks()? } else { Vec::new() };
        self.trials.with(&[])?.run_all_cases(self.deadline)?;
        let places = 0..self.suite.plan.tests.len();
        let mut taken = places.map(|place| self.take(place)).collect::<Result<Vec<_>>>()?;
        let was_strained = self.trials.was_strained();

        let has_run = |test: &Taken| test.miss.as_ref().is_some_and(|miss| miss.stub().is_none());
        let failed = taken.iter().enumerate().filter(|(_, test)| has_run(test));
        let failed: Vec<Failed> = failed
            .map(|(place, test)| Failed { place, stand_ins: test.stand_ins.clone() })
            .collect();
        let deadline = self.deadline;
        let until = &|| time_to_follow_up(deadline);
        let causes = Search { suite: self.suite, trials: self.trials, until }.causes(&failed)?;
        for (Failed { place, .. }, cause) in failed.iter().zip(causes) {
            let _step = progress::step(self.suite.plan.name_of(*place));
            self.follow_up(*place, &mut taken[*place], cause)?;
        }
        let holds = taken.iter().filter_map(|test| ending::hold(test.miss.as_ref()?.reply()?));
        self.holds.extend(holds.collect::<BTreeSet<_>>());
        self.judge_the_work_itself(&mut taken)?;
        self.look_for_doubts(&mut taken)?;
        let reached = Reached {
            stubs: taken.iter().flat_map(|test| test.stub.clone()).collect(),
            has_a_verdict: taken.iter().any(|test| test.verdict.failure.is_none() || has_run(test)),
        };
        let verdicts = taken.into_iter().map(|test| test.verdict).collect();
        Ok((TestRun { verdicts, was_strained, public }, reached))
    }

    /// Clippy and the student's own tests are about what was handed in, so no repair or stand-in counts.
    fn judge_the_work_itself(&mut self, taken: &mut [Taken]) -> Result<()> {
        let (suite, build) = (self.suite, &self.trials.own().build);
        let tests = &suite.plan.tests;
        let linted = tests.iter().any(|test| test.clippy).then(|| clippy::failure(build));
        let linted = linted.transpose()?.flatten();
        let until = self.deadline.map(|end| end.max(Instant::now()) + RESERVE);
        let catches = (!suite.to_be_tested.is_empty())
            .then(|| Catches::of(suite, &build.salvage.original, until));
        let catches = catches.transpose()?.unwrap_or_default();
        for (test, Taken { verdict, .. }) in tests.iter().zip(taken) {
            let failure = linted.clone().filter(|_| test.clippy).or(catches.failure(suite, test));
            // A failure that follows from another function's may yet be excused.
            let is_open =
                verdict.failure.as_ref().is_none_or(|own| !own.lesson.follows_from.is_empty());
            if is_open && failure.is_some() {
                verdict.failure = failure.map(Box::new);
            }
        }
        self.holds.extend(catches.holds);
        Ok(())
    }

    fn look_for_doubts(&mut self, taken: &mut [Taken]) -> Result<()> {
        let outcomes = taken.iter().enumerate().map(|(place, test)| Outcome {
            place,
            miss: test.miss.as_ref(),
            has_passed: test.verdict.failure.is_none(),
            stand_ins: &test.stand_ins,
        });
        // Under a deadline, these runs may go as far past it as following up does.
        let until = self.deadline.map(|end| end.max(Instant::now()) + RESERVE);
        let found = doubts::find(self.trials, &outcomes.collect::<Vec<_>>(), until)?;
        for failure in taken.iter_mut().enumerate().filter_map(|(place, test)| {
            test.verdict.failure.as_mut().filter(|_| found.by_chance.contains(&place))
        }) {
            failure.reason +=
                " It passes on some runs and fails on others, so a person will check the mark.";
        }
        for hold in found.holds {
            self.hold(hold);
        }
        Ok(())
    }

    fn hold(&mut self, reason: String) {
        if !self.holds.contains(&reason) {
            self.holds.push(reason);
        }
    }

    fn public_checks(&self) -> Result<Vec<Option<String>>> {
        let own = self.trials.own();
        let misses = own.take_public(Instant::now() + FOR_PUBLIC_CHECKS)?;
        let describe =
            |(test, miss): (_, Option<Miss>)| Some(wording::public_result(own, test, &miss?));
        Ok(self.suite.plan.public.iter().zip(misses).map(describe).collect())
    }

    /// A test that reaches a stub which it is not about is taken again, with stand-ins.
    fn take(&mut self, index: usize) -> Result<Taken> {
        let (test, until) = (&self.suite.plan.tests[index], self.time_for(index));
        let _step = progress::step(self.suite.plan.name_of(index));
        let replaced = &self.trials.own().build.salvage.replaced_types;
        if let Some(name) = test.about.iter().find(|name| replaced.contains(name)) {
            let reason = format!(
                "This test is about `{name}`, whose definition had to be put back as the starter has it."
            );
            let failure = Some(Box::new(Failure { reason, ..Failure::default() }));
            let verdict = Verdict { failure, ..Verdict::default() };
            return Ok(Taken { verdict, miss: None, stand_ins: Vec::new(), stub: None });
        }
        let stub =
            self.trials.take(&[], index, until)?.and_then(|miss| miss.stub().map(String::from));
        let mut wanted = self.broken.clone();
        let is_excused = stub.as_ref().is_some_and(|stub| !test.about.contains(stub));
        wanted.retain(|path| is_excused && !test.about.is_empty() && !test.about.contains(path));
        let stand_ins = self.trials.fit(&wanted)?;
        let miss = self.trials.take(&stand_ins, index, until)?;
        let trial = self.trials.with(&stand_ins)?;
        if trial.unsettled.contains(&index) {
            self.holds.push(format!(
                "It was given the test \"{}\", but a limit stopped it in the further inputs that \
                 look for a rare fault. Read how it goes through its data, or raise test_seconds \
                 under [limits].",
                test.title
            ));
        }
        let failure = miss.as_ref().map(|miss| Box::new(wording::failure(trial, test, miss)));
        let time = trial.timings.get(&index).copied();
        self.holds.extend(time.and_then(|timing| speed::hold(timing, index)));
        let mut verdict = Verdict { failure, time, ..Verdict::default() };
        // Where it still reaches a stub, the stand-ins have decided nothing.
        if miss.as_ref().is_none_or(|miss| miss.stub().is_none()) {
            verdict.stand_ins = self.those_needed(index, &stand_ins);
            verdict.stand_in_may_not_fit = miss.is_some() && self.may_misread(&verdict.stand_ins);
        }
        if miss.is_none() {
            self.take_as_provided(index, &stand_ins, &mut verdict)?;
        }
        Ok(Taken { verdict, miss, stand_ins, stub })
    }

    /// A test may check its answers with a function that came written. If the student has changed
    /// that, the test must pass with it as it came too.
    fn take_as_provided(
        &mut self,
        index: usize,
        stand_ins: &[String],
        verdict: &mut Verdict,
    ) -> Result<()> {
        let test = &self.suite.plan.tests[index];
        let provided = &self.suite.compiler.assignment.interface.provided;
        let is_called = |label: &&String| {
            let mut meant = provided.iter().filter(|function| function.label == **label);
            meant.any(|function| {
                function.file != "build.rs"
                    && needs::words_of(self.suite, test).contains(&*function.name)
            })
        };
        let called: Vec<String> = self.changed.iter().filter(is_called).cloned().collect();
        verdict.calls_changed_code = !called.is_empty();
        let (all, until) = ([stand_ins, &called].concat(), self.time_for(index));
        let names: Vec<String> = called.iter().map(|path| format!("`{path}`")).collect();
        let (fitting, miss) = (self.trials.fit(&all)?, self.trials.take(&all, index, until)?);
        if called.iter().any(|label| !fitting.contains(label))
            || miss.as_ref().is_some_and(|miss| miss.stub().is_some())
        {
            self.hold(format!(
                "It changes {}, which the tests use, and cannot be built with that as it came. \
                 Check that the change earns it nothing.",
                text::list(&names)
            ));
        } else if let Some(miss) = miss {
            let mut failure = wording::failure(self.trials.with(&all)?, test, &miss);
            failure.reason +=
                &format!(" It passes only because you have changed {}.", text::list(&names));
            verdict.failure = Some(Box::new(Failure { topic: None, ..failure }));
        }
        Ok(())
    }

    /// A function that has nothing to do with the student's types means the same beside any code.
    fn may_misread(&self, stand_ins: &[String]) -> bool {
        let interface = &self.suite.compiler.assignment.interface;
        let is_a_type = |word: &str| {
            let mut files = interface.starter.rust();
            files.any(|(_, text)| {
                Outline::of(text)
                    .all()
                    .iter()
                    .any(|own| own.item.is_a_type() && own.item.name == word)
            })
        };
        let mut used = interface.functions.iter().filter(|own| stand_ins.contains(&own.label));
        used.any(|own| !own.owner.is_empty() || source::words(&own.signature).any(is_a_type))
    }

    /// One build with all the stand-ins serves many tests, but feedback names only what matters.
    fn those_needed(&self, index: usize, stand_ins: &[String]) -> Vec<String> {
        if stand_ins.len() < 2 {
            return stand_ins.to_vec();
        }
        let test = &self.suite.plan.tests[index];
        let named = Needs::of(self.suite, &self.trials.own().build, test, &[]).named;
        let needed: Vec<String> =
            stand_ins.iter().filter(|path| named.contains(path)).cloned().collect();
        if needed.is_empty() { stand_ins.to_vec() } else { needed }
    }

    /// Fills in the lesson of a failed test, or else clears a failure that was not the student's.
    fn follow_up(&mut self, index: usize, taken: &mut Taken, cause: Cause) -> Result<()> {
        if matches!(cause, Cause::StandIn) {
            taken.verdict.failure = None;
        }
        let (Some(failure), Some(miss)) = (&mut taken.verdict.failure, &taken.miss) else {
            return Ok(());
        };
        if let Cause::Others(paths) = &cause {
            failure.lesson.follows_from = paths.clone();
        }
        let until = time_to_follow_up(self.deadline);
        if until.is_some_and(|until| until <= Instant::now()) {
            return Ok(());
        }
        let diagnosis = Diagnosis::new(self.suite, index, until);
        let trial = self.trials.with(&taken.stand_ins)?;
        let example = diagnosis.example(trial, miss)?;
        failure.lesson.mistakes.extend(example.as_ref().and_then(|found| found.mistake.clone()));
        failure.lesson.example = example.map(|found| found.example);
        if let Some(message) = diagnosis.message(trial, miss)? {
            failure.reason += &format!("\n\nThe test says: {message}");
        }
        let Cause::Itself(others) = &cause else {
            failure.lesson.mistakes.clear();
            return Ok(());
        };
        // With the model's functions for those that fail tests of their own, only this test's fault is left.
        let (stand_ins, miss) = match self.trials.take(others, index, until)? {
            Some(own) if own.stub().is_none() => (others, own),
            _ => (&taken.stand_ins, miss.clone()),
        };
        // What does not happen with the real data files is no mistake of the student's.
        let is_real = failure.lesson.example.is_some()
            || !matches!(miss, Miss::Input(_))
            || !self.suite.plan.tests[index].cases.is_empty();
        if is_real && failure.lesson.mistakes.is_empty() {
            failure.lesson.mistakes = diagnosis.mistakes(self.trials.with(stand_ins)?, &miss)?;
        }
        Ok(())
    }

    /// Under a deadline, a test that hangs must leave time for those after it.
    fn time_for(&self, index: usize) -> Option<Instant> {
        let (end, now, tests) = (self.deadline?, Instant::now(), &self.suite.plan.tests);
        let to_come =
            tests[index + 1..].iter().filter(|test| !test.input_sets.is_empty()).count() as u32;
        let reserve = RESERVE.min(end.saturating_duration_since(now) / (to_come + 1));
        Some((end - reserve * to_come).max(now + reserve.min(RESERVE / 6)))
    }
}

/// Following up may run a little past the deadline, and then gets no more time at all.
fn time_to_follow_up(deadline: Option<Instant>) -> Option<Instant> {
    let (end, now) = (deadline?, Instant::now());
    Some(if now > end + 2 * RESERVE { end } else { end.clamp(now + FOR_A_LESSON, now + RESERVE) })
}
