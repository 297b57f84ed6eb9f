//! Notices work for another assignment, which would otherwise get a final zero.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::marking::{Concern, Marked};
use crate::platforms::intake::{Class, Student};
use crate::platforms::received::{Received, Topic};
use crate::reports::Results;
use crate::source::Outline;

/// So many submissions speak for a class of any size.
const SAMPLE: usize = 25;

/// Goes by its functions. `main` is in any week's work.
pub fn topic(interface: &Interface, sources: &Sources) -> Topic {
    let paths = |(_, text): (&str, &str)| -> Vec<String> {
        Outline::of(text).functions().map(|placed| placed.path()).collect()
    };
    let own: Vec<String> = sources.rust().flat_map(paths).filter(|path| path != "main").collect();
    let mut asked_for = interface.functions.iter().map(|function| function.path());
    if own.is_empty() || asked_for.clone().all(|path| path == "main") {
        Topic::Unknown
    } else if asked_for.any(|path| own.contains(&path)) {
        Topic::ThisWeek
    } else {
        Topic::AnotherWeek
    }
}

/// One student's odd work says nothing of the download.
fn are_most(answers: impl Iterator<Item = bool>) -> bool {
    let answers: Vec<bool> = answers.take(SAMPLE).collect();
    answers.len() > 1 && 2 * answers.iter().filter(|yes| **yes).count() > answers.len()
}

/// Whether `path` seems to be another week's download. Fails if it would take the place of work
/// for this assignment.
pub fn check(
    interface: &Interface,
    arriving: &Class,
    path: &Path,
    known: impl FnOnce() -> Class,
) -> Result<bool> {
    let answers = |class: &Class| -> Vec<bool> {
        let last = |student: &'_ Student| student.attempts.last().map(|last| last.sources.clone());
        let work = class.students.iter().filter_map(last).filter(|work| !work.is_empty());
        work.take(SAMPLE).map(|work| topic(interface, &work) == Topic::AnotherWeek).collect()
    };
    let is_another = are_most(answers(arriving).into_iter());
    ensure!(
        !is_another || !answers(&known()).contains(&false),
        "most of the work in {} has none of this assignment's functions, so it seems to be another \
         week's. Nothing was changed. Mark it with its own course file and --out.",
        path.display()
    );
    Ok(is_another)
}

/// Holds each zero that may be for another assignment's work: those of a whole download, and any
/// that takes the place of work for this one.
pub fn hold(interface: &Interface, received: &Received, results: &mut Results) {
    let is_a_zero = |marked: &Marked| marked.tests.iter().all(|test| !test.passed);
    let is_another = |marked: &Marked| {
        is_a_zero(marked) && topic(interface, &marked.sources) == Topic::AnotherWeek
    };
    let has_work = |marked: &Marked| !marked.sources.is_empty();
    let is_the_class =
        are_most(results.submissions.iter().filter(|it| has_work(it)).map(is_another));
    let is_ours = |sources: &Sources| topic(interface, sources) == Topic::ThisWeek;
    for marked in results.submissions.iter_mut().filter(|it| has_work(it) && is_a_zero(it)) {
        if (is_the_class || received.came_with_another_week(&marked.id)) && is_another(marked) {
            let doubt = "Like most of its download, it has none of this assignment's functions. It \
                         may be another week's work: check the download, --assignment and --course.";
            marked.flag(Concern::Identity, doubt);
        } else if !is_ours(&marked.sources) && received.sources_of(&marked.id).any(is_ours) {
            let remedy = match marked.commit {
                Some(_) => "name its commit in --times",
                None => "mark it again with --student",
            };
            let doubt = format!(
                "It has none of this assignment's functions, and other work of theirs has them. If \
                 that should count, {remedy}."
            );
            marked.flag(Concern::Held, doubt);
        }
    }
}
