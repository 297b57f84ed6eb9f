//! Why a verdict may not be the one that the work deserves. Each doubt is first looked for in the
//! code, which is quick, and then tried by running the tests again. What is left holds the mark.

mod chance;
mod hidden_files;
mod methods;
mod probing;
mod suspects;
mod tricks;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use anyhow::Result;

use super::miss::Miss;
use super::signs::{texts, words};
use super::trial::Trial;
use super::trials::Trials;
use crate::common::sources::Sources;
use crate::common::text;
use crate::rust::build::Build;
use crate::source;

/// How one marked test went.
pub struct Outcome<'a> {
    pub place: usize,
    pub miss: Option<&'a Miss>,
    pub has_passed: bool,
    pub stand_ins: &'a [String],
}

#[derive(Default)]
pub struct Doubts {
    pub holds: Vec<String>,
    /// The places of the marked tests whose verdicts differ from one try to the next.
    pub by_chance: BTreeSet<usize>,
}

pub fn find(trials: &mut Trials, outcomes: &[Outcome], until: Option<Instant>) -> Result<Doubts> {
    let mut by_build: BTreeMap<&[String], Vec<&Outcome>> = BTreeMap::new();
    outcomes.iter().for_each(|one| by_build.entry(one.stand_ins).or_default().push(one));
    let mut doubts = Doubts::default();
    for (stand_ins, outcomes) in by_build {
        let trial = &*trials.with(stand_ins)?;
        doubts.by_chance.extend(chance::tests_that_vary(trial, &outcomes, until)?);
        // A comparison's answers are out of the work's reach, so only a `#[test]` can be fooled.
        let passed = outcomes.iter().filter(|outcome| outcome.has_passed);
        let cases = passed.flat_map(|outcome| &trial.suite.plan.tests[outcome.place].cases);
        let cases = cases.filter(|&&case| trial.suite.prepared.cases[case].runs_with_the_work());
        let cases: Vec<usize> = cases.copied().collect::<BTreeSet<_>>().into_iter().collect();
        if !cases.is_empty() {
            let own = own_code(&trial.build);
            doubts.holds.extend(hidden_files::doubt(trial, &own, &cases, until)?);
            doubts.holds.extend(probing::doubts(trial, &own, &cases, until)?);
        }
    }
    doubts.holds.extend(chance::holds(trials.own(), &doubts.by_chance));
    Ok(doubts)
}

/// The student's files as they were compiled. One that no other names is no part of the crate.
fn own_code(build: &Build) -> Sources {
    let (salvage, package) = (&build.salvage, &build.assignment().package);
    let is_used = |path: &str| {
        let name = source::module_of(path).pop().unwrap_or_default();
        source::is_a_usual_root(path)
            || package.targets.iter().any(|target| target.path == path)
            || salvage.code.rust().any(|(other, text)| other != path && text.contains(&name))
            || salvage
                .code
                .rust()
                .any(|(_, text)| text.contains("path") || text.contains("include"))
    };
    let own = salvage.code.rust().filter(|(path, _)| salvage.original.get(path).is_some());
    own.filter(|(path, _)| is_used(path)).collect()
}

/// The files of the tests.
fn test_texts<'t>(trial: &'t Trial) -> impl Iterator<Item = &'t str> {
    let files = trial.suite.prepared.tests.iter().flat_map(|code| code.files.rust());
    files.map(|(_, text)| text).collect::<BTreeSet<_>>().into_iter()
}

/// "test 5", or "tests 5 and 6".
fn numbered(places: &[usize]) -> String {
    let numbers: Vec<String> = places.iter().map(|place| (place + 1).to_string()).collect();
    let tests = if numbers.len() == 1 { "test" } else { "tests" };
    format!("{tests} {}", text::shorten(&text::list(&numbers), 200))
}
