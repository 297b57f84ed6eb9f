//! One submission, marked on Gradescope by the same code as a class is anywhere else.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::{metadata, output};
use crate::assignment::WordList;
use crate::batch::Batch;
use crate::course::{self, Course};
use crate::evidence::Evidence;
use crate::examine::Examiner;
use crate::intake::{self, Rules, Student};
use crate::mark::{self, Work};
use crate::records::Records;
use crate::sandbox::Sandbox;
use crate::{files, terminal};

/// Gradescope allows ten minutes, and gives nothing at all for a run that goes over.
const TIME_FOR_TESTS: Duration = Duration::from_secs(460);

/// It allows 768 MB, of which the grader needs some.
const MOST_MEGABYTES: u32 = 600;

/// `source` is where the zip was unpacked.
pub fn autograde(source: &Path, only_prepare: bool) -> Result<()> {
    let started = Instant::now();
    let mut course = Course::load(&source.join(course::FILE_NAME))?;
    course.limits.memory_mb = course.limits.memory_mb.min(MOST_MEGABYTES);
    course.limits.compile_memory_mb = course.limits.compile_memory_mb.min(MOST_MEGABYTES);
    let list = WordList::load(course.word_list.as_deref())?;
    if only_prepare {
        // An image may be built where the kernel allows less than where it runs.
        return Batch::new(&course, &list, Sandbox::off(), 1)?.with_examiner(|_, _| Ok(()));
    }

    let root = source.parent().context("the source folder is not in Gradescope's layout")?;
    let metadata = metadata::load(&root.join("submission_metadata.json"))?;
    course.late.due = course.late.due.or(metadata.due);
    let rules = Rules {
        limits: &course.limits,
        list_name: &list.name,
        also_allowed: &course.submissions.also_allowed,
    };
    let mut submission = intake::read_one(&root.join("submission"), &rules)?;
    submission.stamp = metadata.stamp;
    let mut students =
        [Student { id: metadata.id, people: metadata.people, attempts: vec![submission] }];
    let standing = Records::load(&course)?.apply(&course, &mut students)?;
    let [student] = &students;
    let submission = &student.attempts[0];

    let sandbox = Sandbox::strongest()?;
    let gather = || {
        Batch::new(&course, &list, sandbox, 1)?.with_examiner(|examiner, workspace| {
            let examiner = Examiner {
                deadline: Some(started + TIME_FOR_TESTS),
                runs_public_checks: true,
                ..examiner
            };
            Evidence::gather(&examiner, workspace, &submission.sources, course.marks.salvage)
        })
    };
    let evidence = (submission.sources.present().count() > 0)
        .then(|| gather().map_err(|error| format!("{error:#}")));

    let extension = standing.extensions.get(&student.id).copied();
    let due = extension
        .or(course.late.due)
        .map(|due| metadata.extension.map_or(due, |other| due.max(other)));
    let mut marked =
        mark::mark(&course, &Work { student, submission, evidence: evidence.as_ref(), due });
    let fingerprint = marked.fingerprint.clone();
    let overrides = standing.overrides.get(&student.id).map_or(&[][..], Vec::as_slice);
    let is_for_other_work = |start: &String| !fingerprint.starts_with(start);
    mark::apply_overrides(&course, &mut marked, overrides, |entry| {
        entry.submission.as_ref().is_some_and(is_for_other_work)
    });

    // Only staff see what is printed.
    sandbox.shortfall().into_iter().for_each(terminal::print);
    marked.review.iter().for_each(|review| terminal::print(&review.message));
    // The script has already written the result that says the grader failed.
    marked.total.ok_or_else(|| anyhow!("the submission could not be marked"))?;
    let examination = evidence.as_ref().and_then(|found| found.as_ref().ok()?.examination.as_ref());
    let results = output::results(
        &marked,
        examination.map_or(&[], |found| &found.public),
        sandbox,
        started.elapsed(),
    );
    files::replace(&root.join("results/results.json"), serde_json::to_vec_pretty(&results)?)
}
