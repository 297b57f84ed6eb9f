//! Runs cases. Those of one program run one after another in one process, which is started again
//! after any that ends it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::process::Program;
use super::protocol::{Reply, Requests, Stop};
pub use super::results::CaseResults;
use super::{doctests, io};
use crate::assignment::{CaseKind, TestCase};
use crate::common::digest;
use crate::common::progress;
use crate::common::sources::join;
use crate::course::Limits;
use crate::rust::build::{Build, Compiler, Reach};
use crate::sandbox::Usage;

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

impl<'a> CaseRunner<'a> {
    /// With no cases yet, and ample time.
    pub fn for_the_model(compiler: &'a Compiler<'a>) -> Self {
        let (limits, seconds) = (compiler.tools.limits, compiler.tools.limits.test_seconds.0);
        Self {
            compiler,
            cases: &[],
            limits,
            allowance: Usage::seconds(seconds, seconds),
            has_overtime: false,
            reach: Reach::Everything,
            until: None,
            seed: "model",
            tries: &[],
        }
    }

    /// Each of `groups` is passed or failed whole. So once one of its tests has run out of time,
    /// the rest are left out, unless another group needs them.
    pub fn run(&self, build: &Build, groups: &[&[usize]], results: &mut CaseResults) -> Result<()> {
        loop {
            let is_open = |group: &&&[usize]| {
                !group
                    .iter()
                    .any(|index| results.replies.get(index).is_some_and(Reply::is_a_time_out))
            };
            let mut pending: Vec<usize> =
                groups.iter().filter(is_open).copied().flatten().copied().collect();
            pending.retain(|index| !results.replies.contains_key(index));
            pending.sort_unstable();
            pending.dedup();
            let Some(&first) = pending.first() else { return Ok(()) };
            let (case, left) = (&self.cases[first], pending.len());
            if case.io().is_some() {
                let _step = progress::step(self.name_of(first));
                self.io(build, first, left, results).take(first, results)?;
                continue;
            } else if let Some(reply) = doctests::without_running(build, case)? {
                results.replies.insert(first, reply);
                continue;
            }
            let is_alike = |other: &TestCase| other.program() == case.program() && other.is_run();
            pending.retain(|&index| index == first || is_alike(&self.cases[index]));
            pending.truncate(if case.runs_alone { 1 } else { usize::MAX });
            let program = case.program().and_then(|number| build.tests.get(&number));
            match program.and_then(|program| program.path.as_deref()) {
                Some(path) => self.run_once(self.program(build, path), &pending, left, results)?,
                None => results
                    .replies
                    .extend(pending.iter().map(|&index| (index, Reply::Stub(String::new())))),
            }
        }
    }

    /// The run of the program for the case at `index`, which is one of so many that are `left`.
    pub fn io<'b>(
        &'b self,
        build: &'b Build,
        index: usize,
        left: usize,
        so_far: &CaseResults,
    ) -> io::IoRun<'b> {
        let case = &self.cases[index];
        let is_public = self.compiler.assignment.is_public(case);
        io::IoRun {
            build,
            case,
            limits: self.limits,
            // What a public case prints is shown to the student.
            reach: if is_public { Reach::Handout } else { self.reach },
            allowance: self.allowance_of(index, left),
            has_overtime: self.has_overtime && !so_far.has_an_endless_one(),
            until: self.until,
            seed: self.seed_of(index),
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

    /// The `#[test]`s in the program of one target, each with whether it has `#[ignore]`.
    pub fn list(
        &self,
        build: &Build,
        target: usize,
    ) -> Result<Result<Vec<(TestCase, bool)>, Reply>> {
        let program = &build.tests[&target];
        let requests = Requests {
            lines: &["list".to_string()],
            reach: Reach::Handout,
            allowance: &|_| self.allowance,
            has_overtime: false,
            goes_on: &|_, _| true,
            budget: Duration::from_secs(60),
            until: None,
            seed: "",
        };
        let path = program.path.clone().unwrap_or_default();
        let mut listed: Vec<(String, String, bool)> =
            match self.program(build, &path).run(&requests)?.replies.swap_remove(0) {
                Reply::Value(json) => serde_json::from_str(&json)?,
                other => return Ok(Err(other)),
            };
        listed.sort();
        let prefix =
            program.step.as_ref().map(|step| build.site().prefix(step)).unwrap_or_default();
        let case = |(name, file, is_ignored): (String, String, bool)| {
            let file = join("", file.strip_prefix(&prefix).unwrap_or(&file));
            (TestCase::new(CaseKind::Test, target, name, file), is_ignored)
        };
        Ok(Ok(listed.into_iter().map(case).collect()))
    }

    /// A case's seed comes from what it is, and not from which others there are.
    pub fn seed_of(&self, index: usize) -> u32 {
        let case = &self.cases[index];
        let target = &self.compiler.assignment.package.targets[case.target].path;
        let name = case.doctest().map_or(&case.name, |doctest| &doctest.code);
        let number = self.tries.get(index).unwrap_or(&0).to_string();
        let seed = digest::of(&[self.seed, target, name, &number].map(str::as_bytes));
        u32::from_le_bytes(seed.as_chunks().0[0])
    }

    fn name_of(&self, index: usize) -> String {
        format!("the test {}", self.cases[index].name)
    }

    fn request(&self, index: usize) -> String {
        let (case, seed) = (&self.cases[index], self.seed_of(index));
        match case.doctest().map(|doctest| (doctest.stem(), doctest.is_merged)) {
            Some((stem, true)) => format!("{stem}::{stem}\t{stem}.rs\t{seed}"),
            Some((stem, false)) => format!("{stem}\t{stem}.rs\t{seed}"),
            None => format!("{}\t{}\t{seed}", case.name, case.file),
        }
    }

    /// The time for the case at `index`, which is one of so many that are `left`.
    pub fn allowance_of(&self, index: usize, left: usize) -> Usage {
        // Under a deadline, tests that hang must leave time for the others.
        let share = self.until.map_or(Duration::MAX, |until| {
            (until.saturating_duration_since(Instant::now()) * 2 / (left as u32 + 1))
                .max(Duration::from_secs(1))
        });
        let (cpu, asleep) = self.cases[index].model_seconds;
        let scaled = Usage::seconds(TIMES_THE_MODEL * cpu, TIMES_THE_MODEL * asleep);
        Usage {
            cpu: self.allowance.cpu.min(share).max(scaled.cpu),
            asleep: self.allowance.asleep.min(share).max(scaled.asleep),
        }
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
        let allowances: Vec<Usage> =
            pending.iter().map(|&place| self.allowance_of(place, left)).collect();
        let budget = allowances.iter().map(|own| own.cpu + own.asleep).sum::<Duration>() * 2;
        let step = progress::step(self.name_of(pending[0]));
        let requests = Requests {
            lines: &lines,
            reach: self.reach,
            allowance: &|index| allowances[index],
            has_overtime: self.has_overtime && !results.has_an_endless_one(),
            goes_on: &|index, _| {
                pending.get(index + 1).inspect(|&&next| step.rename(self.name_of(next)));
                true
            },
            budget,
            until: self.until,
            seed: self.seed,
        };
        let transcript = program.run(&requests)?;
        results.drew.extend(transcript.drew.iter().flat_map(|&index| pending.get(index)));
        results.peak = results.peak.max(transcript.peak);
        results.cpu += transcript.usage.cpu;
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
            // Under cargo, each doctest has a process to itself.
            let is_alone = self.cases[pending[index]].doctest().is_some()
                && matches!(reply, Reply::Panic { .. } | Reply::Failed(_))
                && !reply.is_unwritten();
            if index > 0 && (is_poisoned || has_ended || is_alone || reply.is_out_of_room()) {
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
