//! Notices a class's work for another assignment, which would otherwise get a column of zeros.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::marking::{Concern, Marked};
use crate::platforms::intake::{Class, Student};
use crate::reports::Results;
use crate::source::Outline;

/// So many submissions speak for a class of any size.
const SAMPLE: usize = 25;

/// Whether it has functions, and none that the assignment asks for.
fn is_for_another(interface: &Interface, sources: &Sources) -> bool {
    let paths = |(_, text): (&str, &str)| -> Vec<String> {
        Outline::of(text).functions().map(|placed| placed.path()).collect()
    };
    let own: Vec<String> = sources.rust().flat_map(paths).filter(|path| path != "main").collect();
    let mut asked_for = interface.functions.iter().map(|function| function.path());
    !own.is_empty()
        && asked_for.clone().any(|path| path != "main")
        && !asked_for.any(|path| own.contains(&path))
}

/// One student's odd work says nothing of the download.
fn are_most(answers: impl Iterator<Item = bool>) -> bool {
    let answers: Vec<bool> = answers.take(SAMPLE).collect();
    answers.len() > 1 && 2 * answers.iter().filter(|yes| **yes).count() > answers.len()
}

/// Fails if what `path` has would take the place of work for this assignment.
pub fn check(
    interface: &Interface,
    arriving: &Class,
    path: &Path,
    known: impl FnOnce() -> Class,
) -> Result<()> {
    let answers = |class: &Class| -> Vec<bool> {
        let last = |student: &'_ Student| student.attempts.last().map(|last| last.sources.clone());
        let work = class.students.iter().filter_map(last).filter(|work| !work.is_empty());
        work.take(SAMPLE).map(|work| is_for_another(interface, &work)).collect()
    };
    ensure!(
        !are_most(answers(arriving).into_iter()) || !answers(&known()).contains(&false),
        "most of the work in {} has none of this assignment's functions, so it seems to be another \
         week's. Nothing was changed. Mark it with its own course file and --out.",
        path.display()
    );
    Ok(())
}

/// Holds the zeros of a class that seems to have done another assignment.
pub fn hold(interface: &Interface, results: &mut Results) {
    let is_one = |marked: &Marked| {
        marked.tests.iter().all(|test| !test.passed) && is_for_another(interface, &marked.sources)
    };
    let with_work = results.submissions.iter().filter(|marked| !marked.sources.is_empty());
    if are_most(with_work.map(is_one)) {
        let doubt = "Like most of the class, it has none of this assignment's functions. It may be \
                     another week's work: check --assignment and --course.";
        let doubtful = results.submissions.iter_mut().filter(|marked| is_one(marked));
        doubtful.for_each(|marked| marked.flag(Concern::Identity, doubt));
    }
}
