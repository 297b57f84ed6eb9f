//! One submission, marked on Gradescope by the same pipeline as a class is anywhere else.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;

use super::metadata;
use super::output::{self, Autograded};
use crate::common::{digest, files, terminal};
use crate::course::{self, Attempt, CourseFile, Limits, Marks};
use crate::marking::{Concern, Marked};
use crate::overrides::{Change, Overrides};
use crate::pipeline::{self, Run, similar};
use crate::platforms::intake::{self, Class, Platform, Student};
use crate::platforms::records::{Doubt, Records};
use crate::reports::Results;
use crate::rust::Compiler;
use crate::sandbox::Sandbox;
use crate::set_up::SetUp;

const ONE_SCORE: &str = "An override gives one member a mark of their own, but Gradescope gives a \
                         group one score. Accept the group's, and change that member's in the gradebook.";

/// `source` is where the zip was unpacked.
pub fn autograde(source: &Path, only_prepare: bool) -> Result<()> {
    let started = Instant::now();
    let mut course = CourseFile::load(&source.join(course::FILE_NAME))?;
    course.limits.memory_mb = course.limits.memory_mb.min(Limits::MEGABYTES_ON_GRADESCOPE);
    course.limits.compile_memory_mb =
        course.limits.compile_memory_mb.min(Limits::MEGABYTES_ON_GRADESCOPE);
    if only_prepare {
        // An image may be built where the kernel allows less than where it runs.
        let set_up = SetUp::for_the_instructor(course, None, &[])?;
        return Compiler::new(set_up.tools(), &set_up.assignment).map(drop);
    }

    let root = source.parent().context("the source folder is not in Gradescope's layout")?;
    let metadata = metadata::load(&root.join("submission_metadata.json"))?;
    let mut set_up = SetUp::load(course, None, Sandbox::strongest()?, &[])?;
    set_up.course.late.due = set_up.course.late.due.or(metadata.due);
    let overrides = Overrides::of(&set_up.course)?;
    let course = &set_up.course;
    let read = |expected: &intake::Expected| intake::read_one(&root.join("submission"), expected);
    let mut submission = set_up.brief.expect(course, &Default::default(), read)?;
    submission.stamp = metadata.stamp;
    let student =
        Student { id: metadata.id.clone(), people: metadata.people, attempts: vec![submission] };
    let mut class = Class::of(Platform::Gradescope, vec![student]);
    let mut records = Records::load(course)?.apply(course, &mut class.students)?;
    // A date that was given on Gradescope holds, if it is later than the course file's.
    let due = records.due(course, &class.students[0]);
    let handed_in = metadata.stamp.resolve(None);
    let is_late_for = |due: Option<Timestamp>| {
        due.zip(handed_in).is_some_and(|(due, at)| course.late.seconds_over(due, at) > 0)
    };
    let is_extended = is_late_for(due) && metadata.extension > due;
    let due = due.map(|due| due.max(metadata.extension.unwrap_or(due)));
    records.extensions.extend(due.map(|due| (metadata.id, due)));
    // Gradescope knows whose the work is. The roster matters only for finding an extension.
    let may_be_extended = is_late_for(due) && !course.late.extensions.is_empty();
    for doubts in records.doubts.values_mut() {
        doubts.retain(|(doubt, _)| *doubt == Doubt::Whose && may_be_extended);
    }

    let run = Run {
        deadline: Some(started + Duration::from_secs(Limits::SECONDS_ON_GRADESCOPE)),
        runs_public_checks: true,
        jobs: Some(1),
        ..Run::of(&set_up)
    };
    let (mut results, evidence) = pipeline::mark(&run, &class, &records)?;
    similar::flag_copies(&set_up.brief, &mut results);
    // Gradescope has a rubric of its own for criteria. Penalties are still shares of the whole.
    let automatic = Marks { criteria: Vec::new(), ..course.marks.clone() };
    results.submissions[0].max = automatic.full();
    let mut seen = metadata.previous.seen.of_work_alone();
    let mut decide = |mut results: Results| {
        results.apply_to_part(&overrides, &automatic, &mut seen)?;
        anyhow::Ok(results.submissions)
    };

    // Which score counts depends on the overrides, and they may settle a doubt about that in turn.
    let rows = decide(results.clone())?;
    let mut terms = terms(&set_up, due, &rows[0])?;
    let rule = course.submissions.attempt;
    let choice = metadata.previous.choose(rule, &rows[0], (&course.late, due), &terms);
    let undecided = &mut results.submissions[0];
    if let Some(earlier) = &choice.earlier {
        terms = metadata.previous.terms.unwrap_or(terms);
        if rule != Attempt::Best || earlier.score >= undecided.max {
            undecided.review.retain(|item| !item.holds);
        }
    }
    choice.doubt.into_iter().for_each(|doubt| undecided.flag(Concern::Held, doubt));
    if rows.iter().any(|row| row.final_total() != rows[0].final_total()) {
        undecided.flag(Concern::Held, ONE_SCORE);
    }
    let marked = &decide(results)?[0];

    // Only staff see what is printed.
    set_up.brief.sandbox.shortfall().into_iter().for_each(terminal::print);
    marked.review.iter().for_each(|review| terminal::print(&review.message));
    // The script has already written the result that says the grader failed.
    ensure!(marked.total.is_some(), "the submission could not be marked");
    let tests =
        evidence.get(&marked.fingerprint).and_then(|found| found.as_ref().ok()?.tests.as_ref());
    let mut results = output::results(
        &Autograded { marked, earlier: choice.earlier, terms, seen: seen.of_work_alone() },
        &set_up.brief.plan.public,
        tests.map(|tests| &tests.public[..]),
        set_up.brief.sandbox,
        started.elapsed(),
    );
    if is_extended {
        results["extra_data"][intake::EXTENDED_ON_GRADESCOPE] = true.into();
    }
    files::replace(&root.join("results/results.json"), serde_json::to_vec_pretty(&results)?)
}

/// A name for all that this student's score depends on, besides the work.
fn terms(set_up: &SetUp, due: Option<Timestamp>, marked: &Marked) -> Result<String> {
    // To settle a hold must not raise another.
    let decided = marked.decisions.iter().map(|decision| &decision.entry);
    let decided = decided.filter(|it| it.stands() && !matches!(it.change, Change::Close { .. }));
    let decided: Vec<&str> = decided.map(|entry| entry.id.as_str()).collect();
    let policy = serde_json::to_string(&(due, marked.max, decided))?;
    let parts = [&set_up.brief.fingerprint, &policy];
    Ok(digest::name(&parts.map(|part| part.as_bytes())))
}
