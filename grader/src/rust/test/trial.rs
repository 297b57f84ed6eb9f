//! One built solution on its way through the tests, with what has been found out so far.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use anyhow::Result;

use super::cases::{CaseResults, CaseRunner};
use super::comparing::{Comparer, Mismatch, Reserve};
use super::inputs::Batch;
use super::miss::{self, Miss};
use super::protocol::Reply;
use super::speed;
use super::suite::{PRACTICE, Suite};
use crate::assignment::MarkedTest;
use crate::evidence::Timing;
use crate::rust::build::Build;

pub struct Trial<'a> {
    pub(super) suite: &'a Suite<'a>,
    pub build: Build<'a>,
    pub(super) cases: CaseResults,
    /// Tests that open with the same input alone share the wait for an endless loop.
    openers: HashMap<(usize, String), Option<Mismatch>>,
    /// For each comparison, the replies to its practice inputs.
    practice: HashMap<usize, Vec<Reply>>,
    /// Whether code that runs out of time is watched a little longer, to tell slow from endless.
    pub has_overtime: bool,
    was_strained: bool,
    /// The places of the tests that it has passed but for a reserve, which a limit cut short.
    pub unsettled: BTreeSet<usize>,
    /// By the places of the tests that have `within`.
    pub timings: HashMap<usize, Timing>,
}

impl<'a> Trial<'a> {
    pub fn new(suite: &'a Suite<'a>, build: Build<'a>) -> Self {
        let (cases, openers, practice, was_strained, unsettled, timings) = Default::default();
        let has_overtime = true;
        Self {
            suite,
            build,
            cases,
            openers,
            practice,
            has_overtime,
            was_strained,
            unsettled,
            timings,
        }
    }

    /// Whether it came close to a limit on time.
    pub fn was_strained(&self) -> bool {
        self.was_strained || self.cases.was_strained
    }

    /// Runs the `#[test]`s of all the marked tests, which is quicker than taking them one by one.
    pub fn run_all_cases(&mut self, until: Option<Instant>) -> Result<()> {
        let untimed = self.suite.plan.tests.iter().filter(|test| test.within.is_none());
        let groups: Vec<&[usize]> = untimed.map(|test| &test.cases[..]).collect();
        self.runner(false, until).run(&self.build, &groups, &mut self.cases)
    }

    /// The marked test at `index`. `None` is a pass.
    pub fn take(&mut self, index: usize, until: Option<Instant>) -> Result<Option<Miss>> {
        let test = &self.suite.plan.tests[index];
        if let Some(within) = test.within {
            return self.time(index, within, until);
        }
        self.runner(false, until).run(&self.build, &[&test.cases], &mut self.cases)?;
        Ok(match miss::first_among(test, &self.cases) {
            // If a comparison fails too, it has an example to show.
            Some(miss @ Miss::Case(_, Reply::Panic { .. } | Reply::Failed(_)))
                if !test.shows_message =>
            {
                self.compare(index, until)?.filter(|other| other.stub().is_none()).or(Some(miss))
            }
            Some(miss) => Some(miss),
            None => self.compare(index, until)?,
        })
    }

    fn time(&mut self, index: usize, within: f64, until: Option<Instant>) -> Result<Option<Miss>> {
        let timed = speed::take(self.suite, &self.build, index, within, until)?;
        self.timings.extend(timed.timing.map(|timing| (index, timing)));
        // Another test may give the same case more time.
        for (case, reply) in timed.cases.replies.into_iter().filter(|(_, own)| !own.is_a_time_out())
        {
            self.cases.replies.entry(case).or_insert(reply);
            self.cases.times.extend(timed.cases.times.get(&case).map(|time| (case, *time)));
        }
        self.cases.drew.extend(timed.cases.drew);
        Ok(timed.miss)
    }

    fn compare(&mut self, test: usize, until: Option<Instant>) -> Result<Option<Miss>> {
        let batches = &self.suite.hidden[test];
        let mut comparer = Comparer::new(self.suite, &self.build, &self.suite.seed, until);
        comparer.has_overtime = self.has_overtime && !self.cases.has_an_endless_one();
        let openers = usize::from(batches.first().is_some_and(|first| first.inputs.len() == 1));
        let (mut miss, mut passed) = (None, 0);
        for (place, batch) in batches.iter().enumerate() {
            let opener = (place < openers).then(|| batch.inputs[0].key());
            if place == openers {
                passed = place + comparer.passes_in_one_run(&batches[place..])?;
            }
            let found = match opener.as_ref().and_then(|key| self.openers.get(key)) {
                Some(known) => {
                    known.clone().map(|known| Mismatch { input: batch.inputs[0].clone(), ..known })
                }
                None if place < passed => None,
                None => comparer.check(batch)?,
            };
            self.openers.extend(opener.map(|key| (key, found.clone())));
            miss = match found {
                Some(found) => Some(Miss::Input(Box::new(found))),
                None => comparer.repeated(batch)?.map(|input| Miss::Repeats(Box::new(input))),
            };
            if miss.is_some() {
                break;
            }
        }
        self.was_strained |= comparer.was_strained;
        self.has_overtime = comparer.has_overtime;
        if miss.is_none() {
            match comparer.ask_reserve(&self.suite.reserve[test])? {
                Reserve::Passed => {}
                Reserve::Missed(found) => miss = Some(Miss::Input(found)),
                Reserve::Unsettled => _ = self.unsettled.insert(test),
            }
        }
        Ok(miss)
    }

    /// The public checks. They are run with nothing that is hidden, and nothing from the secret.
    pub fn take_public(&self, until: Instant) -> Result<Vec<Option<Miss>>> {
        let (tests, mut results) = (&self.suite.plan.public, CaseResults::default());
        let groups: Vec<&[usize]> = tests.iter().map(|test| &test.cases[..]).collect();
        self.runner(true, Some(until)).run(&self.build, &groups, &mut results)?;
        let take = |(index, test): (usize, &MarkedTest)| {
            let mut miss = miss::first_among(test, &results);
            let share =
                until.saturating_duration_since(Instant::now()) / (tests.len() - index) as u32;
            let mut comparer =
                Comparer::new(self.suite, &self.build, PRACTICE, Some(Instant::now() + share));
            for batch in &self.suite.public[index] {
                if miss.is_none() {
                    miss = comparer
                        .first_mismatch(&Batch::of(batch.inputs.clone()))?
                        .map(|found| Miss::Input(Box::new(found)));
                }
            }
            Ok(miss)
        };
        tests.iter().enumerate().map(take).collect()
    }

    /// How the `#[test]` at `index` ends when it has nothing hidden to read.
    pub(super) fn run_in_the_open(
        &self,
        index: usize,
        until: Option<Instant>,
    ) -> Result<Option<Reply>> {
        let mut results = CaseResults::default();
        self.runner(true, until).run(&self.build, &[&[index]], &mut results)?;
        Ok(results.replies.remove(&index))
    }

    /// The replies to a comparison's quick practice inputs, in order, until one ends the program.
    pub(super) fn practise(
        &mut self,
        comparison: usize,
        until: Option<Instant>,
    ) -> Result<&[Reply]> {
        if !self.practice.contains_key(&comparison) {
            let (mut comparer, mut replies) =
                (Comparer::new(self.suite, &self.build, PRACTICE, until), Vec::new());
            for batch in self.suite.practice_of(comparison).0 {
                replies.extend(comparer.ask_all(batch)?);
                if matches!(replies.last(), Some(Reply::Stopped(_) | Reply::Stub(_))) {
                    break;
                }
            }
            self.practice.insert(comparison, replies);
        }
        Ok(&self.practice[&comparison])
    }

    pub(super) fn runner(&self, is_open: bool, until: Option<Instant>) -> CaseRunner<'a> {
        let has_overtime = self.has_overtime && !is_open;
        CaseRunner { has_overtime, ..self.suite.runner(is_open, until) }
    }
}
