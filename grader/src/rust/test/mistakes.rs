//! Known mistakes are told by behaviour, never by source text: each is built and asked what the
//! student was asked.

use std::collections::BTreeMap;

use anyhow::Result;

use super::predictions::Prediction;
use super::protocol::Reply;
use super::suite::Suite;
use super::trial::Trial;
use crate::assignment::{KnownMistake, MarkedTest};
use crate::common::digest;
use crate::evidence::Mistake;
use crate::rust::build::Build;
use crate::source;

/// The first known mistake that gives the student's very answers to a comparison's practice inputs,
/// and is wrong on some that are like those of `test`.
pub fn in_comparison(
    suite: &Suite,
    test: &MarkedTest,
    comparison: usize,
    replies: &[Reply],
) -> Result<Option<Mistake>> {
    let answers = digest_of(replies);
    for mistake in candidates(suite, test) {
        let predicted = predict(suite, mistake, Some(comparison))?;
        let is_like_the_test = test.input_sets.iter().any(|set| {
            set.comparison == comparison && predicted.wrong_sets.contains(&set.function)
        });
        if is_like_the_test && predicted.answers == answers {
            return Ok(Some(named(mistake)));
        }
    }
    Ok(None)
}

/// The first known mistake whose failures are all the student's too, with the same messages, and
/// that leaves none of theirs in `test` unexplained.
pub fn in_cases(
    suite: &Suite,
    test: &MarkedTest,
    replies: &BTreeMap<usize, Reply>,
) -> Result<Option<Mistake>> {
    for mistake in candidates(suite, test) {
        let failures = predict(suite, mistake, None)?.failures;
        let is_shared = |(index, reply): (&usize, &Reply)| {
            replies.get(index).is_some_and(|own| without_place(own) == *reply)
        };
        let is_explained = |index: &usize| {
            replies.get(index) == Some(&Reply::Passed) || failures.contains_key(index)
        };
        if failures.iter().all(is_shared) && test.cases.iter().all(is_explained) {
            return Ok(Some(named(mistake)));
        }
    }
    Ok(None)
}

fn named(mistake: &KnownMistake) -> Mistake {
    Mistake::new(&mistake.id, &mistake.name, &mistake.hint)
}

/// Those in a function that `test` is about, or in a helper of one. All, if it does not say.
fn candidates<'a>(suite: &Suite<'a>, test: &MarkedTest) -> Vec<&'a KnownMistake> {
    let assignment = suite.compiler.assignment;
    let functions = || assignment.interface.functions.iter();
    // A mistake names its functions without their modules.
    let path_of = |label: &String| {
        functions().find(|one| one.label == *label).map_or(label.clone(), |one| one.path())
    };
    let about: Vec<String> = test.about.iter().map(path_of).collect();
    let is_asked_for = |path: &str| functions().any(|function| function.path() == path);
    let helpers =
        source::named_by(&assignment.model, |_, placed| placed.path(), &about, is_asked_for);
    let is_a_helper = |path: &String| helpers.contains(path) && !is_asked_for(path);
    let is_relevant = |path: &String| about.is_empty() || about.contains(path) || is_a_helper(path);
    assignment.mistakes.iter().filter(|mistake| mistake.functions.iter().any(is_relevant)).collect()
}

fn predict(suite: &Suite, mistake: &KnownMistake, comparison: Option<usize>) -> Result<Prediction> {
    let sets: Vec<_> = suite.plan.tests.iter().flat_map(|test| &test.input_sets).collect();
    // What a `#[test]` is asked may depend on the secret, as with proptest.
    let asked = serde_json::to_vec(&(
        &mistake.form,
        comparison,
        sets,
        comparison.is_none().then_some(&suite.seed),
    ))?;
    let name = format!("mistake-{}.json", digest::name(&[&asked]));
    let path = suite.prepared.folder.join(name);
    suite.predictions.get_or_make(path, || try_out(suite, mistake, comparison))
}

/// One that does not compile predicts nothing. `grader verify` says so.
fn try_out(suite: &Suite, mistake: &KnownMistake, comparison: Option<usize>) -> Result<Prediction> {
    let tests = if comparison.is_none() { &suite.prepared.tests[..] } else { &[] };
    let build = Build::new(suite.compiler, &mistake.solution, tests, false)?.link(tests)?;
    let (mut prediction, compiles) = (Prediction::default(), build.compiles);
    let mut trial = Trial::new(suite, build);
    trial.has_overtime = false;
    match comparison {
        _ if !compiles => {}
        None => {
            trial.run_all_cases(None)?;
            let failed = trial.cases.replies.iter().filter(|(_, reply)| **reply != Reply::Passed);
            prediction.failures =
                failed.map(|(place, reply)| (*place, without_place(reply))).collect();
        }
        Some(comparison) => {
            let mut replies = trial.practise(comparison, None)?.iter();
            prediction.answers = digest_of(replies.as_slice());
            for batch in suite.practice_of(comparison).0 {
                for ((input, expected), reply) in
                    batch.inputs.iter().zip(suite.model.expected(batch)?).zip(&mut replies)
                {
                    if *reply != Reply::Value(expected.clone())
                        && !prediction.wrong_sets.contains(&input.set.function)
                    {
                        prediction.wrong_sets.push(input.set.function.clone());
                    }
                }
            }
        }
    }
    Ok(prediction)
}

/// Two solutions that panic on an input agree there, whatever they say.
fn digest_of(replies: &[Reply]) -> String {
    let text = |reply: &Reply| match reply {
        Reply::Panic { .. } if !reply.is_unwritten() => "a panic".to_string(),
        other => format!("{other:?}"),
    };
    let texts: Vec<String> = replies.iter().map(text).collect();
    digest::name(&texts.iter().map(String::as_bytes).collect::<Vec<_>>())
}

fn without_place(reply: &Reply) -> Reply {
    match reply {
        Reply::Panic { message, .. } => {
            Reply::Panic { message: message.clone(), place: String::new() }
        }
        other => other.clone(),
    }
}
