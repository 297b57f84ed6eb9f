//! Whether a passed `#[test]` rests on suspect code. The work is built again, so that a test stops
//! where it reaches `unsafe`, or where its own check calls a suspect. A hand-written `PartialEq` and
//! the like are then derived, and are cleared if the test still passes.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::suspects::{self, Course, Suspect};
use super::{test_texts, texts, tricks};
use crate::assignment::TargetKind;
use crate::common::sources::Sources;
use crate::common::text;
use crate::rust::test::cases::{CaseResults, CaseRunner};
use crate::rust::test::protocol::Reply;
use crate::rust::test::trial::Trial;
use crate::source;

/// `cases` are those that have earned marks.
pub fn doubts(
    trial: &Trial,
    own: &Sources,
    cases: &[usize],
    until: Option<Instant>,
) -> Result<Vec<String>> {
    let cases = in_its_process(trial, cases);
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let assignment = trial.suite.compiler.assignment;
    let model: Vec<&str> =
        texts(&assignment.model).chain(texts(&assignment.interface.starter)).collect();
    let given: Vec<&str> = texts(&assignment.given_code).collect();
    let suspects =
        Course::new(&model, &given, &test_texts(trial).collect::<Vec<_>>()).suspects(own);
    let guilty = Probing { trial, own, cases: &cases, suspects: &suspects, until }.guilty()?;

    let (unsafe_code, others): (Vec<&Suspect>, Vec<&Suspect>) =
        guilty.iter().map(|&index| &suspects[index]).partition(|suspect| suspect.is_unsafe);
    let names: BTreeSet<String> = others.iter().map(|suspect| suspect.what.clone()).collect();
    let mut holds = tricks::doubts(trial, own);
    holds.extend((!unsafe_code.is_empty()).then(|| {
        "It passes tests with `unsafe`, which the model does not use. That could change what a test checks.".to_string()
    }));
    holds.extend((!names.is_empty()).then(|| {
        let names = text::printable(&text::shorten(&text::list(&Vec::from_iter(names)), 300));
        format!("Its own code decides the checks of tests that it passes: {names}. That could accept a wrong answer.")
    }));
    Ok(holds)
}

/// A test that only starts a program makes its checks where the work cannot reach them.
fn in_its_process(trial: &Trial, cases: &[usize]) -> Vec<usize> {
    let (assignment, prepared) = (trial.suite.compiler.assignment, trial.suite.prepared);
    let is_linked = assignment.package.locals.len() > 1
        || test_texts(trial).any(|text| {
            text.contains("src/")
                || source::words(text).any(|word| word == assignment.interface.library)
        });
    let is_a_unit_test = |case: usize| {
        assignment.package.targets[prepared.cases[case].target].kind != TargetKind::Tests
    };
    cases.iter().copied().filter(|&case| is_linked || is_a_unit_test(case)).collect()
}

struct Probing<'p> {
    trial: &'p Trial<'p>,
    own: &'p Sources,
    cases: &'p [usize],
    suspects: &'p [Suspect],
    until: Option<Instant>,
}

/// What came of one build with probes.
enum Found {
    /// The places of the suspects at which tests stopped. There are none if all passed.
    Stops(BTreeSet<usize>),
    Failure,
    NoProgram,
}

impl Probing<'_> {
    /// The places of the suspects that could not be cleared.
    fn guilty(&self) -> Result<BTreeSet<usize>> {
        let all = 0..self.suspects.len();
        let without_a_probe: BTreeSet<usize> =
            all.clone().filter(|&own| self.suspects[own].start.is_none()).collect();
        if self.suspects.is_empty() || !without_a_probe.is_empty() {
            return Ok(without_a_probe);
        }
        let mut remedied = BTreeSet::new();
        loop {
            let remedy = |place: &usize| self.suspects[*place].remedy.as_ref();
            match self.run(&remedied)? {
                Found::Stops(stops) if stops.is_empty() => return Ok(stops),
                Found::Stops(stops)
                    if stops.iter().all(|own| remedy(own).is_some())
                        && stops.is_disjoint(&remedied) =>
                {
                    remedied.extend(stops);
                }
                Found::Stops(stops) => return Ok(stops),
                _ if remedied.is_empty() => return Ok(all.collect()),
                Found::NoProgram
                    if remedied.iter().flat_map(remedy).all(|own| own.may_not_compile) =>
                {
                    return self.without(&remedied);
                }
                Found::NoProgram | Found::Failure => return Ok(remedied),
            }
        }
    }

    /// Tests stop at the first suspect, and so others may lie behind those that are `cleared`.
    fn without(&self, cleared: &BTreeSet<usize>) -> Result<BTreeSet<usize>> {
        let rest: Vec<usize> =
            (0..self.suspects.len()).filter(|own| !cleared.contains(own)).collect();
        let suspects: Vec<Suspect> =
            rest.iter().map(|&index| self.suspects[index].clone()).collect();
        let guilty = Probing { suspects: &suspects, ..*self }.guilty()?;
        Ok(guilty.into_iter().map(|index| rest[index]).collect())
    }

    fn run(&self, remedied: &BTreeSet<usize>) -> Result<Found> {
        let trial = self.trial;
        let code = suspects::probed(&trial.build.salvage.code, self.own, self.suspects, remedied);
        let build = trial.build.rewritten(code, &trial.suite.prepared.tests)?;
        if !build.compiles {
            return Ok(Found::NoProgram);
        }
        let (groups, mut results) =
            (self.cases.chunks(1).collect::<Vec<_>>(), CaseResults::default());
        CaseRunner { has_overtime: false, ..trial.runner(false, self.until) }.run(
            &build,
            &groups,
            &mut results,
        )?;
        let (mut stops, mut has_failed) = (BTreeSet::new(), false);
        for reply in results.replies.values() {
            match reply {
                Reply::Stub(name) => {
                    match name.parse().ok().filter(|own| *own < self.suspects.len()) {
                        Some(place) => drop(stops.insert(place)),
                        None => has_failed = true,
                    }
                }
                // Probes make code slower.
                reply => has_failed |= *reply != Reply::Passed && !reply.is_a_time_out(),
            }
        }
        Ok(if has_failed && stops.is_empty() { Found::Failure } else { Found::Stops(stops) })
    }
}
