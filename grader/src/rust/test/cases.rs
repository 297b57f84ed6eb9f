//! Runs ordinary `#[test]`s, one after another in one process, and starts again after any that ends it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::process::Program;
use super::protocol::{Reply, Requests, Stop};
use crate::assignment::TestCase;
use crate::common::digest;
use crate::course::Limits;
use crate::rust::build::{Build, Compiler, Reach};
use crate::sandbox::{Peak, Usage};

/// A test that the model is slow at may take so many times as long as it does, whatever the limits.
const TIMES_THE_MODEL: f64 = 5.0;

/// The `#[test]`s of one assignment, and the conditions that they run under.
#[derive(Clone, Copy)]
pub struct CaseRunner<'a> {
    pub compiler: &'a Compiler<'a>,
    pub cases: &'a [TestCase],
    pub limits: &'a Limits,
    /// The usual time for one of them.
    pub allowance: Usage,
    pub has_overtime: bool,
    pub reach: Reach<'a>,
    pub until: Option<Instant>,
    pub seed: &'a str,
    /// For each of `cases`, which try this is, from 0. Empty if it is the first for all.
    pub tries: &'a [usize],
}

/// How each `#[test]` that was run ended, by its place.
#[derive(Default)]
pub struct CaseResults {
    pub replies: BTreeMap<usize, Reply>,
    pub times: BTreeMap<usize, Usage>,
    /// Those that drew random numbers, as a hash map does.
    pub drew: BTreeSet<usize>,
    pub was_strained: bool,
    pub peak: Peak,
    pub used_network: bool,
}

impl CaseResults {
    pub fn has_an_endless_one(&self) -> bool {
        self.replies.values().any(|reply| *reply == Reply::Stopped(Stop::Endless))
    }
}

impl CaseRunner<'_> {
    /// Each of `groups` is passed or failed whole. So once one of its tests has run out of time,
    /// the rest are left out, unless another group needs them.
    pub fn run(&self, build: &Build, groups: &[&[usize]], results: &mut CaseResults) -> Result<()> {
        loop {
            let is_open = |group: &&&[usize]| {
                !group
                    .iter()
                    .any(|place| results.replies.get(place).is_some_and(Reply::is_a_time_out))
            };
            let mut pending: Vec<usize> =
                groups.iter().filter(is_open).copied().flatten().copied().collect();
            pending.retain(|place| !results.replies.contains_key(place));
            pending.sort_unstable();
            pending.dedup();
            let Some(target) = pending.first().map(|&first| self.cases[first].target) else {
                return Ok(());
            };
            let left = pending.len();
            pending.retain(|&place| self.cases[place].target == target);
            pending.truncate(if self.cases[pending[0]].runs_alone { 1 } else { usize::MAX });
            match build.tests.get(&target).and_then(|program| program.path.as_deref()) {
                Some(path) => self.run_once(self.program(build, path), &pending, left, results)?,
                None => results
                    .replies
                    .extend(pending.iter().map(|&place| (place, Reply::Stub(String::new())))),
            }
        }
    }

    pub fn program<'b>(&'b self, build: &'b Build, path: &'b std::path::Path) -> Program<'b> {
        let compiler = self.compiler;
        Program {
            compiler,
            cell: &build.cell,
            path,
            limits: self.limits,
            is_of_tests: true,
            build: Some(build),
        }
    }

    /// A test's seed comes from what it is, and not from which others there are.
    fn request(&self, place: usize) -> String {
        let TestCase { target, name, file, .. } = &self.cases[place];
        let target = &self.compiler.assignment.package.targets[*target].path;
        let number = self.tries.get(place).unwrap_or(&0).to_string();
        let seed = digest::of(&[self.seed, target, name, &number].map(str::as_bytes));
        format!("{name}\t{file}\t{}", u32::from_le_bytes(seed.as_chunks().0[0]))
    }

    /// `left` counts the tests still to be run in all the programs.
    fn run_once(
        &self,
        program: Program,
        pending: &[usize],
        left: usize,
        results: &mut CaseResults,
    ) -> Result<()> {
        let lines: Vec<String> = pending.iter().map(|&place| self.request(place)).collect();
        // Under a deadline, tests that hang must leave time for the others.
        let share = self.until.map_or(Duration::MAX, |until| {
            (until.saturating_duration_since(Instant::now()) * 2 / (left as u32 + 1))
                .max(Duration::from_secs(1))
        });
        let allowance = |index: usize| {
            let (cpu, asleep) = self.cases[pending[index]].model_seconds;
            let scaled = Usage::seconds(TIMES_THE_MODEL * cpu, TIMES_THE_MODEL * asleep);
            Usage {
                cpu: self.allowance.cpu.min(share).max(scaled.cpu),
                asleep: self.allowance.asleep.min(share).max(scaled.asleep),
            }
        };
        let budget = (0..pending.len())
            .map(allowance)
            .map(|allowed| allowed.cpu + allowed.asleep)
            .sum::<Duration>()
            * 2;
        let requests = Requests {
            lines: &lines,
            reach: self.reach,
            allowance: &allowance,
            has_overtime: self.has_overtime && !results.has_an_endless_one(),
            goes_on: &|_, _| true,
            budget,
            until: self.until,
            seed: self.seed,
        };
        let transcript = program.run(&requests)?;
        results.drew.extend(transcript.drew.iter().flat_map(|&index| pending.get(index)));
        results.peak = results.peak.max(transcript.peak);
        results.used_network |= transcript.used_network;
        results.was_strained |=
            transcript.was_strained && !transcript.replies.iter().any(Reply::is_a_time_out);
        for (index, (reply, time)) in
            transcript.replies.into_iter().zip(transcript.times).enumerate()
        {
            // A lock that an earlier test's panic has poisoned is not this test's fault. Nor is
            // memory that an earlier one has kept, nor the end of the program by its thread.
            let has_ended =
                matches!(reply, Reply::Stopped(Stop::Exit | Stop::CutShort | Stop::Crash));
            let is_poisoned = matches!(&reply, Reply::Panic { message, .. } if message.to_lowercase().contains("poison"));
            if index > 0 && (is_poisoned || has_ended || reply.is_out_of_room()) {
                break;
            }
            // It may have been another test that asked for what the sandbox lacks.
            if pending.len() > 1 && reply.gap().is_some() {
                self.run_once(program, &pending[index..=index], left - index, results)?;
                continue;
            }
            results.replies.insert(pending[index], reply);
            results.times.insert(pending[index], time);
        }
        Ok(())
    }
}
