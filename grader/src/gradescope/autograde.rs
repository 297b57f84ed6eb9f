//! One submission, marked on Gradescope by the same pipeline as a class is anywhere else.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{metadata, output};
use crate::common::{files, terminal};
use crate::course::{self, CourseFile, Limits, Marks};
use crate::marking::Seen;
use crate::overrides::Overrides;
use crate::pipeline::{self, Run, similar};
use crate::platforms::intake::{self, Class, Platform, Student};
use crate::platforms::records::Records;
use crate::rust::Compiler;
use crate::sandbox::Sandbox;
use crate::set_up::SetUp;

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
    let mut submission = set_up
        .with_expected_files(|expected| intake::read_one(&root.join("submission"), expected))?;
    submission.stamp = metadata.stamp;
    let student =
        Student { id: metadata.id.clone(), people: metadata.people, attempts: vec![submission] };
    let mut class = Class::of(Platform::Gradescope, vec![student]);
    let mut records = Records::load(course)?.apply(course, &mut class.students)?;
    // A date that was given on Gradescope holds, if it is later than the course file's.
    let due = records.extensions.get(&metadata.id).copied().or(course.late.due);
    records
        .extensions
        .extend(due.zip(metadata.extension).map(|(due, given)| (metadata.id, due.max(given))));

    let run = Run {
        deadline: Some(started + Duration::from_secs(Limits::SECONDS_ON_GRADESCOPE)),
        runs_public_checks: true,
        ..Run::of(&set_up)
    };
    let (mut results, evidence) = pipeline::mark(&run, &class, &records)?;
    similar::flag_copies(&set_up, &mut results);
    // Gradescope has a rubric of its own for criteria. Penalties are still shares of the whole.
    let automatic = Marks { criteria: Vec::new(), ..course.marks.clone() };
    results.submissions[0].max = automatic.full();
    results.apply_to_part(&overrides, &automatic, &mut Seen::default())?;
    let marked = &results.submissions[0];

    // Only staff see what is printed.
    set_up.sandbox.shortfall().into_iter().for_each(terminal::print);
    marked.review.iter().for_each(|review| terminal::print(&review.message));
    // The script has already written the result that says the grader failed.
    ensure!(marked.total.is_some(), "the submission could not be marked");
    let tests =
        evidence.get(&marked.fingerprint).and_then(|found| found.as_ref().ok()?.tests.as_ref());
    let results = output::results(
        marked,
        &set_up.plan.public,
        tests.map(|tests| &tests.public[..]),
        set_up.sandbox,
        started.elapsed(),
    );
    files::replace(&root.join("results/results.json"), serde_json::to_vec_pretty(&results)?)
}
