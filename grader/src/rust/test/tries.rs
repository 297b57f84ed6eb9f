//! Runs `#[test]`s again under other seeds, to find those whose verdicts differ.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::cases::{CaseResults, CaseRunner};
use super::protocol::{Reply, Stop};
use super::signs::Signs;
use crate::assignment::TestCase;
use crate::rust::build::Build;
use crate::sandbox::Usage;

/// A quick `#[test]` is tried so many more times. An even chance then goes unseen once in 65,000.
const MOST_TRIES: usize = 16;
pub const FEWEST_TRIES: usize = 2;

/// The time that the tries may take, once each test has had the fewest.
pub const TIME: Duration = Duration::from_secs(1);
/// A process is looked at so often, and so a test may seem to take this long when it takes no time.
const ONE_LOOK: Duration = Duration::from_millis(20);
/// A test that hung is given this long to show that it need not, or five times the model's time.
const AFTER_A_HANG: f64 = 0.3;

/// The `#[test]`s of one build, which have been run once.
pub struct Tries<'a> {
    pub runner: CaseRunner<'a>,
    pub build: &'a Build<'a>,
    pub first: &'a CaseResults,
}

impl Tries<'_> {
    /// Those of `places` that pass on some tries and fail on others.
    pub fn varying(&self, places: &[usize], signs: Signs) -> Result<BTreeSet<usize>> {
        let those = |is_wanted: fn(&Reply) -> bool| -> Vec<usize> {
            let replies =
                self.first.replies.iter().filter(|(place, _)| {
                    places.contains(place) && self.runner.cases[**place].is_run()
                });
            replies
                .filter(|(_, reply)| signs.any() && is_wanted(reply))
                .map(|(place, _)| *place)
                .collect()
        };
        let ended = those(|reply| match reply {
            Reply::Passed | Reply::Failed(_) | Reply::Wrong { .. } => true,
            Reply::Panic { .. } => !reply.is_unwritten(),
            Reply::Stopped(stop) => matches!(stop, Stop::Stack | Stop::Exit | Stop::Crash),
            _ => false,
        });
        let hung =
            those(|reply| matches!(reply, Reply::Stopped(Stop::Cpu | Stop::Endless | Stop::Wall)));

        let mut varying = BTreeSet::new();
        if signs.is_unseeded || signs.keeps_a_seed || self.differ_in_one_process(&ended, signs)? {
            varying = self.in_new_processes(&ended, self.runner.allowance, MOST_TRIES)?;
        }
        let brief = Usage::seconds(AFTER_A_HANG, AFTER_A_HANG);
        varying.extend(self.in_new_processes(&hung, brief, FEWEST_TRIES)?);
        Ok(varying)
    }

    /// Starting a process takes longer than most tests do, so the seeds are first tried in one. A
    /// difference there decides nothing, since a test may not bear being run twice.
    fn differ_in_one_process(&self, places: &[usize], signs: Signs) -> Result<bool> {
        // A draw is not seen in a program that a test starts, nor with an old version of `rand`.
        let is_unseen = self.build.assignment().tests_start_programs()
            || (signs.draws && self.first.drew.is_empty());
        let mut places = places.to_vec();
        places.retain(|place| is_unseen || self.first.drew.contains(place));
        let tries_of =
            |place: usize| (1..=self.tries_of(place, places.len())).map(move |own| (own, place));
        let mut all: Vec<(usize, usize)> = places.iter().copied().flat_map(tries_of).collect();
        all.sort_unstable();
        let cases: Vec<TestCase> =
            all.iter().map(|&(_, place)| self.runner.cases[place].clone()).collect();
        let tries: Vec<usize> = all.iter().map(|&(number, _)| number).collect();
        let mut results = CaseResults::default();
        let runner =
            CaseRunner { cases: &cases, tries: &tries, has_overtime: false, ..self.runner };
        runner.run(self.build, &[&Vec::from_iter(0..all.len())], &mut results)?;
        Ok(results.replies.iter().any(|(&index, reply)| self.differs(all[index].1, reply)))
    }

    fn in_new_processes(
        &self,
        places: &[usize],
        allowance: Usage,
        most: usize,
    ) -> Result<BTreeSet<usize>> {
        let mut varying = BTreeSet::new();
        for number in 1..=most {
            let is_open = |place: &&[usize]| {
                !varying.contains(&place[0]) && number <= self.tries_of(place[0], places.len())
            };
            let open: Vec<&[usize]> = places.chunks(1).filter(is_open).collect();
            let (tries, mut results) =
                (vec![number; self.runner.cases.len()], CaseResults::default());
            let runner =
                CaseRunner { tries: &tries, allowance, has_overtime: false, ..self.runner };
            runner.run(self.build, &open, &mut results)?;
            let replies = results.replies.iter();
            varying.extend(
                replies
                    .filter(|(place, reply)| self.differs(**place, reply))
                    .map(|(place, _)| *place),
            );
        }
        Ok(varying)
    }

    /// How many more tries a test gets, as one of so many that share the time.
    fn tries_of(&self, index: usize, among: usize) -> usize {
        let time = self.first.times.get(&index).map(|time| time.cpu + time.asleep);
        let time = time.unwrap_or_default().saturating_sub(ONE_LOOK);
        let fitting = TIME.as_secs_f64() / among as f64 / time.as_secs_f64();
        (fitting as usize).clamp(FEWEST_TRIES, MOST_TRIES)
    }

    fn differs(&self, index: usize, reply: &Reply) -> bool {
        // A deadline cuts a run short, and gives each test less than its usual time.
        let says_nothing = self.runner.until.is_some_and(|until| until <= Instant::now())
            || *reply == Reply::Stopped(Stop::Budget);
        !says_nothing && (self.first.replies[&index] == Reply::Passed) != (*reply == Reply::Passed)
    }
}
