//! Which failed tests fail only because of a function that has already failed a test of its own.

use std::time::Instant;

use anyhow::Result;

use super::needs::Needs;
use super::suite::Suite;
use super::trials::{StandIns, Trials};

/// A test that was failed by code which compiles.
pub struct Failed {
    pub place: usize,
    /// Those that it was taken with, for functions that do not compile.
    pub stand_ins: StandIns,
}

/// Why one of them failed.
pub enum Cause {
    /// It fails even with these stand-ins, which leave it no fault but its own.
    Itself(StandIns),
    /// It passes with the model's functions at these paths, and needs each of them.
    Others(Vec<String>),
    /// The same, where only a stand-in calls those functions. That is no fault of this test's.
    StandIn,
}

pub struct Search<'s, 'a> {
    pub suite: &'s Suite<'a>,
    pub trials: &'s mut Trials<'a>,
    /// When one more run of a test must be over.
    pub until: &'s dyn Fn() -> Option<Instant>,
}

impl Search<'_, '_> {
    /// The cause for each of `failed`. A function is blamed only if a test that is about it fails
    /// through no other's fault, so every fault is charged somewhere.
    pub fn causes(&mut self, failed: &[Failed]) -> Result<Vec<Cause>> {
        let (all, mut causes) = (failed.iter().collect::<Vec<_>>(), Vec::new());
        for test in failed {
            causes.push(self.cause(test, &all)?);
        }
        let by_itself =
            all.iter().zip(&causes).filter(|(_, cause)| matches!(cause, Cause::Itself(_)));
        let at_fault: Vec<&Failed> = by_itself.map(|(test, _)| *test).collect();
        let mut known = Vec::new();
        for (test, cause) in failed.iter().zip(&mut causes) {
            if matches!(cause, Cause::Others(_)) {
                *cause = self.cause(test, &at_fault)?;
            }
            if let Cause::Others(enough) = cause {
                let fewest = self.fewest(test, enough, &known)?;
                let needs = self.needs(test);
                known.push(fewest.clone());
                *cause = match fewest.iter().all(|path| needs.of_stand_ins.contains(path)) {
                    true => Cause::StandIn,
                    false => Cause::Others(fewest),
                };
            }
        }
        Ok(causes)
    }

    /// Tries the model's functions for those that the `others` are about, the likeliest first.
    fn cause(&mut self, test: &Failed, others: &[&Failed]) -> Result<Cause> {
        let tests = &self.suite.plan.tests;
        let has_failed =
            |path: &String| others.iter().any(|other| tests[other.place].about.contains(path));
        // A test that does not say what it is about is about all that it needs.
        if tests[test.place].about.is_empty() {
            return Ok(Cause::Itself(test.stand_ins.clone()));
        }
        let (needs, mut suspects) = (self.needs(test), Vec::new());
        for group in [needs.of_stand_ins, needs.named, needs.of_traits] {
            let new =
                group.into_iter().filter(|path| has_failed(path) && !test.stand_ins.contains(path));
            suspects.extend(new);
            if self.passes(test, &suspects)? {
                return Ok(Cause::Others(suspects));
            }
        }
        Ok(Cause::Itself([&test.stand_ins[..], &suspects].concat()))
    }

    /// Those of `enough` that the test cannot do without. What served another test is tried first.
    fn fewest(
        &mut self,
        test: &Failed,
        enough: &[String],
        known: &[Vec<String>],
    ) -> Result<Vec<String>> {
        for paths in known.iter().filter(|paths| paths.iter().all(|path| enough.contains(path))) {
            if paths.len() == 1 && self.passes(test, paths)? {
                return Ok(paths.clone());
            }
        }
        let mut needed = enough.to_vec();
        for path in enough {
            let without: Vec<String> =
                needed.iter().filter(|other| *other != path).cloned().collect();
            if self.passes(test, &without)? {
                needed = without;
            }
        }
        Ok(needed)
    }

    fn passes(&mut self, test: &Failed, suspects: &[String]) -> Result<bool> {
        let until = (self.until)();
        if suspects.is_empty() || until.is_some_and(|until| until <= Instant::now()) {
            return Ok(false);
        }
        Ok(self.trials.take(&[&test.stand_ins, suspects].concat(), test.place, until)?.is_none())
    }

    fn needs(&self, test: &Failed) -> Needs {
        let own = &self.suite.plan.tests[test.place];
        Needs::of(self.suite, &self.trials.own().build, own, &test.stand_ins)
    }
}
