//! One built solution on its way through the tests, with what has been found out so far.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use anyhow::Result;

use super::cases::{CaseResults, CaseRunner};
use super::comparing::{Comparer, Mismatch, Reserve};
use super::inputs::{Batch, Input};
use super::protocol::{Reply, Stop};
use super::suite::{PRACTICE, Suite};
use crate::assignment::MarkedTest;
use crate::rust::build::{Build, Reach};
use crate::sandbox::Usage;

/// Where a test first went wrong.
#[derive(Clone)]
pub enum Miss {
    /// The `#[test]` at this place ended so.
    Case(usize, Reply),
    Input(Box<Mismatch>),
    /// What should be random is the same in every run.
    Repeats(Box<Input>),
}

impl Miss {
    pub(super) fn reply(&self) -> Option<&Reply> {
        match self {
            Self::Case(_, reply) => Some(reply),
            Self::Input(mismatch) => Some(&mismatch.reply),
            Self::Repeats(_) => None,
        }
    }

    /// The name of the stub that it reached, if it is for want of code that compiles.
    pub fn stub(&self) -> Option<&str> {
        if let Some(Reply::Stub(name)) = self.reply() { Some(name) } else { None }
    }
}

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
}

impl<'a> Trial<'a> {
    pub fn new(suite: &'a Suite<'a>, build: Build<'a>) -> Self {
        let (cases, openers, practice, was_strained, unsettled) = Default::default();
        Self { suite, build, cases, openers, practice, has_overtime: true, was_strained, unsettled }
    }

    /// Whether it came close to a limit on time.
    pub fn was_strained(&self) -> bool {
        self.was_strained || self.cases.was_strained
    }

    /// Runs the `#[test]`s of all the marked tests, which is quicker than taking them one by one.
    pub fn run_all_cases(&mut self, until: Option<Instant>) -> Result<()> {
        let groups: Vec<&[usize]> =
            self.suite.plan.tests.iter().map(|test| &test.cases[..]).collect();
        self.runner(false, until).run(&self.build, &groups, &mut self.cases)
    }

    /// The marked test at `place`. `None` is a pass.
    pub fn take(&mut self, place: usize, until: Option<Instant>) -> Result<Option<Miss>> {
        let test = &self.suite.plan.tests[place];
        self.runner(false, until).run(&self.build, &[&test.cases], &mut self.cases)?;
        Ok(match first_failure(test, &self.cases) {
            // If a comparison fails too, it has an example to show.
            Some(miss @ Miss::Case(_, Reply::Panic { .. } | Reply::Failed(_)))
                if !test.shows_message =>
            {
                self.compare(place, until)?.filter(|other| other.stub().is_none()).or(Some(miss))
            }
            Some(miss) => Some(miss),
            None => self.compare(place, until)?,
        })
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
        let take = |(place, test): (usize, &MarkedTest)| {
            let mut miss = first_failure(test, &results);
            let share =
                until.saturating_duration_since(Instant::now()) / (tests.len() - place) as u32;
            let mut comparer =
                Comparer::new(self.suite, &self.build, PRACTICE, Some(Instant::now() + share));
            for batch in &self.suite.public[place] {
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

    /// How the `#[test]` at `place` ends when it has nothing hidden to read.
    pub(super) fn run_in_the_open(
        &self,
        place: usize,
        until: Option<Instant>,
    ) -> Result<Option<Reply>> {
        let mut results = CaseResults::default();
        self.runner(true, until).run(&self.build, &[&[place]], &mut results)?;
        Ok(results.replies.remove(&place))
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
        let (compiler, limits) = (self.suite.compiler, self.suite.compiler.tools.limits);
        let (reach, seed) = if is_open {
            (Reach::Handout, PRACTICE)
        } else {
            (Reach::Everything, &*self.suite.seed)
        };
        let allowance = Usage::seconds(limits.cpu_seconds.into(), limits.wall_seconds.into());
        let (cases, has_overtime) = (&self.suite.prepared.cases, self.has_overtime && !is_open);
        let tries = &[];
        CaseRunner { compiler, cases, limits, allowance, has_overtime, reach, until, seed, tries }
    }
}

/// Only a recorded pass is a pass. A case that was left out follows one that failed.
fn first_failure(test: &MarkedTest, results: &CaseResults) -> Option<Miss> {
    let replies = || test.cases.iter().map(|place| (*place, results.replies.get(place)));
    let failed = replies().find(|(_, reply)| reply.is_some_and(|reply| *reply != Reply::Passed));
    let (place, reply) = failed.or_else(|| replies().find(|(_, reply)| reply.is_none()))?;
    Some(Miss::Case(place, reply.cloned().unwrap_or(Reply::Stopped(Stop::Budget))))
}
