//! Tries work that may depend on chance again, under other seeds, to see whether its verdicts differ.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::{Outcome, numbered};
use crate::rust::test::comparing::Comparer;
use crate::rust::test::inputs::Batch;
use crate::rust::test::miss::Miss;
use crate::rust::test::protocol::{Reply, Stop};
use crate::rust::test::signs::{Signs, texts, words};
use crate::rust::test::trial::Trial;
use crate::rust::test::tries::{FEWEST_TRIES, TIME, Tries};

/// A comparison has many inputs, and so needs fewer.
const MOST_COMPARISONS: usize = 8;

/// The places of the marked tests whose verdicts differ from one try to the next.
pub fn tests_that_vary(
    trial: &Trial,
    outcomes: &[&Outcome],
    until: Option<Instant>,
) -> Result<Vec<usize>> {
    let (prepared, tests) = (trial.suite.prepared, &trial.suite.plan.tests);
    let signs = Signs::of(&trial.build, &prepared.tests);
    let cases: Vec<usize> =
        outcomes.iter().flat_map(|own| tests[own.place].cases.clone()).collect();
    let is_unseeded = signs.is_unseeded || prepared.unsteady.iter().any(|own| cases.contains(own));
    let tries =
        Tries { runner: trial.runner(false, until), build: &trial.build, first: &trial.cases };
    let varying = tries.varying(&cases, Signs { is_unseeded, ..signs })?;

    // A case that was left out, after one that hung, may pass too.
    let may_pass = |case: &usize| {
        varying.contains(case)
            || trial.cases.replies.get(case).is_none_or(|own| *own == Reply::Passed)
    };
    let mut places: Vec<usize> = outcomes.iter().map(|outcome| outcome.place).collect();
    places.retain(|&index| {
        let cases = &tests[index].cases;
        cases.iter().any(|case| varying.contains(case)) && cases.iter().all(may_pass)
    });
    // Where there are shortcuts, the inputs are so many that a hash map's order shows by itself.
    let has_shortcuts = trial.suite.practice.iter().flatten().any(|batch| batch.shortcut.is_some());
    let is_to_draw = || words(texts(&trial.build.assignment().model)).contains("rand");
    if signs.is_unseeded || (!has_shortcuts && (signs.hashes || (signs.draws && !is_to_draw()))) {
        places.extend(comparisons_that_vary(trial, outcomes, until)?);
    }
    Ok(places)
}

fn comparisons_that_vary(
    trial: &Trial,
    outcomes: &[&Outcome],
    until: Option<Instant>,
) -> Result<Vec<usize>> {
    let suite = trial.suite;
    let mut open: Vec<&Outcome> = outcomes.to_vec();
    open.retain(|outcome| match outcome.miss {
        None => !suite.hidden[outcome.place].is_empty(),
        Some(Miss::Input(found)) => {
            let cases = suite.plan.tests[outcome.place].cases.iter();
            matches!(found.reply, Reply::Value(_) | Reply::Panic { .. })
                && !found.reply.is_unwritten()
                && cases
                    .map(|case| trial.cases.replies.get(case))
                    .all(|own| own == Some(&Reply::Passed))
        }
        Some(_) => false,
    });
    let (started, mut varying) = (Instant::now(), Vec::new());
    for number in 1..=MOST_COMPARISONS {
        if number > FEWEST_TRIES && started.elapsed() > TIME {
            break;
        }
        let seed = format!("{} try {number}", suite.seed);
        for outcome in open.iter().filter(|own| !varying.contains(&own.place)).collect::<Vec<_>>() {
            let (mut comparer, mut missed) =
                (Comparer::new(suite, &trial.build, &seed, until), None);
            // What it missed may have been an input that is kept in reserve.
            let again = match outcome.miss {
                Some(Miss::Input(found)) => Some(Batch::of(vec![found.input.clone()])),
                _ => None,
            };
            for batch in suite.hidden[outcome.place].iter().chain(&again) {
                if missed.is_none() {
                    missed = comparer.check(batch)?.map(|found| found.reply);
                }
            }
            if missed != Some(Reply::Stopped(Stop::Budget))
                && missed.is_some() != outcome.miss.is_some()
            {
                varying.push(outcome.place);
            }
        }
    }
    Ok(varying)
}

/// One sentence for the tests that the model is sure of, and one for those that it is not.
pub fn holds(trial: &Trial, places: &BTreeSet<usize>) -> Vec<String> {
    let (unsteady, tests) = (&trial.suite.prepared.unsteady, &trial.suite.plan.tests);
    let (ours, theirs): (Vec<usize>, Vec<usize>) = places
        .iter()
        .partition(|&&index| tests[index].cases.iter().any(|own| unsteady.contains(own)));
    let causes = [
        (
            theirs,
            "Its answers may depend on the clock, a race, random numbers or the order of a hash map.",
        ),
        (ours, "So does the model solution, so the test may be at fault."),
    ];
    let told = causes.iter().filter(|(places, _)| !places.is_empty());
    told.map(|(places, cause)| {
        format!("It passes {} on some tries and fails on others. {cause}", numbered(places))
    })
    .collect()
}
