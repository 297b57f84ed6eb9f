//! The steps of one run.

use std::path::Path;

use anyhow::{Result, ensure};

use super::identity::CourseIdentity;
use super::inputs::Inputs;
use super::options::{Choices, Files, Options};
use super::{conditions, old_results, students};
use crate::common::{files, interrupt, terminal, text};
use crate::course::{self, CourseFile, Submissions};
use crate::marking::ClassOverrides;
use crate::output::{self, Location, Snapshot, Store};
use crate::overrides::{Document, Overrides};
use crate::pipeline::{self, Run, similar};
use crate::platforms::records::Records;
use crate::reports::{Results, summary};
use crate::sandbox::Sandbox;
use crate::set_up::{self, SetUp};

/// Marks the work into the output folder, and prints the marks. It fails if anyone is left without one.
pub fn run(mut options: Options) -> Result<()> {
    let (out, choices) = (&options.out, std::mem::take(&mut options.choices));
    check_paths(options.path.as_deref(), out)?;
    interrupt::listen();
    let sandbox = options.running.sandbox()?;
    let store = Store::open(out)?;
    let mut inputs = Inputs::load(out, options.fresh)?;
    let set_up = set_up(options.path.as_deref(), out, choices, sandbox, &mut inputs)?;
    let course = &set_up.course;

    let records = Records::load(course)?;
    let overrides = Overrides::of(course)?;
    let seen = output::load_seen(out)?;
    let (mut class, changes) = students::gather(&options, &set_up, &records, &mut inputs)?;
    let mut class_records = records.apply(course, &mut class.students)?;
    // A mistake in the overrides is better found before the marking than after it.
    ClassOverrides::of(&overrides, &class.students)?;
    let mut old_marks = old_results::marks(&inputs.received)?;
    for student in &class.students {
        old_marks.entry(student.id.clone()).and_modify(|old| old.people = student.people.clone());
    }
    class.students.retain(|student| !old_marks.contains_key(&student.id));
    inputs.timings.check(course, &class.students, &mut class_records);

    let run = Run { jobs: options.running.jobs(), store: Some(&store), ..Run::of(&set_up) };
    let (mut results, _) = pipeline::mark(&run, &class, &class_records)?;
    similar::flag_copies(&set_up, &mut results);
    results.similar = similar::pairs(&set_up, &results)?;
    old_results::add(&mut results, old_marks, &inputs.old_pairs);

    // The inputs come first: from them, a later run can write whatever this one does not.
    inputs.save(out)?;
    let (location, sections) = (Location::of(course, out), class_records.sections);
    let mut snapshot =
        Snapshot::new(results, course.marks.clone(), location, sections, records.gradebook);
    snapshot.conditions = conditions::of(&set_up, out)?;
    snapshot.save(out)?;
    // The overrides are read again: a review may have added to them meanwhile.
    let overrides = snapshot.location.overrides(out)?;
    let published = output::publish(&snapshot, &overrides, seen, out)?;
    warn_of_unmerged(&snapshot, &overrides, out);
    let changes = [changes, published.changes.lines()].concat();
    finish(&published.results, &changes, &published.lines, out)
}

/// A copy of an output folder keeps its own decisions, which the course's file may not have.
fn warn_of_unmerged(snapshot: &Snapshot, used: &Path, out: &Path) {
    let own = out.join(course::OVERRIDES);
    if !own.exists() || files::in_full(&own) == used {
        return;
    }
    let merged = || -> Result<bool> {
        let title = &snapshot.results.title;
        let mut document = Document::open(used, title)?;
        document.merge(Document::open(&own, title)?, &output::known_ids(used, out))?;
        Ok(document.is_changed())
    };
    if merged().unwrap_or(true) {
        let (own, out) = (own.display(), out.display());
        terminal::warn(&format!(
            "The decisions in {own} were not used. To take them in: grader merge {out} {own}"
        ));
    }
}

fn check_paths(path: Option<&Path>, out: &Path) -> Result<()> {
    let Some(path) = path else {
        ensure!(out.join(old_results::FILE_NAME).exists(), "{} has no results", out.display());
        return Ok(());
    };
    ensure!(path.exists(), "there is no file or folder {}", path.display());
    ensure!(
        path.canonicalize().ok() != out.canonicalize().ok(),
        "{} holds the submissions, which are never changed. Give another folder for --out.",
        out.display()
    );
    Ok(())
}

/// Loads the course and its assignment, with the flags of this run and of the last.
pub(super) fn set_up(
    path: Option<&Path>,
    out: &Path,
    mut choices: Choices,
    sandbox: Sandbox,
    inputs: &mut Inputs,
) -> Result<SetUp> {
    let course = find_course(&choices, out, inputs)?;
    let Choices { assignment, files, forget, .. } = &mut choices;
    inputs.flags.fill_in(assignment, files, &course, forget)?;
    let named =
        [&files.roster, &files.times, &files.gradebook, &files.overrides].into_iter().flatten();
    let beside: Vec<&Path> =
        named.chain(&files.earlier).map(AsRef::as_ref).chain(path).chain([out]).collect();
    let mut set_up = SetUp::load(course, assignment.as_deref(), sandbox, &beside)?;
    prefer_flags(&mut set_up.course.submissions, files.clone());
    let given: Vec<&Path> = path.into_iter().chain([&*set_up.assignment.folder]).collect();
    let own = [&*set_up.course.path, out];
    own.iter().chain(&given).try_for_each(|path| sandbox.check_out_of_reach(path))?;

    let identity = CourseIdentity::of(&set_up.course);
    if let Some(change) = inputs.course.as_ref().and_then(|last| identity.change_from(last)) {
        terminal::warn(&change);
    }
    inputs.course = Some(identity);
    Ok(set_up)
}

/// The file that was asked for, the one in the current folder, the last run's, or a new one.
fn find_course(choices: &Choices, folder: &Path, inputs: &Inputs) -> Result<CourseFile> {
    if let Some(course) = CourseFile::find(choices.course.as_deref())? {
        return Ok(course);
    }
    let out = folder.display();
    if let Some(CourseIdentity { path, .. }) = &inputs.course {
        let shown = path.display();
        ensure!(
            path.exists(),
            "{out} was marked with {shown}, which is gone. Name a course file with --course."
        );
        terminal::note(&format!("As in the last run: --course {shown}"));
        return CourseFile::load(path);
    }
    // A new course file would have no due date, and another secret.
    ensure!(
        inputs.received.students().is_empty() || folder.join(course::FILE_NAME).exists(),
        "{out} has marks, but does not say which course file they are from. Name it with --course."
    );
    set_up::find_or_make_course(None, folder, choices.assignment.as_deref())
}

/// Prints the marks, and fails if anyone has none.
fn finish(results: &Results, changes: &[String], files: &[String], out: &Path) -> Result<()> {
    terminal::print(&summary::table(results));
    summary::remarks(results).iter().for_each(|line| terminal::print(line));
    if !changes.is_empty() {
        terminal::print("");
        changes.iter().for_each(|line| terminal::print(&text::printable(line)));
    }
    let written =
        format!("In {}: report.html, feedback/, grades.csv, results.json.", out.display());
    terminal::print(&format!("\n{}", text::printable(&written)));
    files.iter().for_each(|line| terminal::print(&text::printable(line)));
    if results.submissions.iter().any(|marked| !marked.review.is_empty()) {
        let advice = format!("To go through what needs a person: grader review {}", out.display());
        terminal::print(&text::printable(&advice));
    }

    let unmarked = results.submissions.iter().filter(|marked| marked.total.is_none()).count();
    ensure!(
        unmarked == 0,
        "{} could not be marked. Mend the cause, and run the same command again.",
        text::count(unmarked, "submission")
    );
    Ok(())
}

fn prefer_flags(settings: &mut Submissions, flags: Files) {
    settings.roster = flags.roster.or(settings.roster.take());
    settings.times = flags.times.or(settings.times.take());
    settings.gradebook = flags.gradebook.or(settings.gradebook.take());
    settings.gradebook_column = flags.column.or(settings.gradebook_column.take());
    settings.overrides = flags.overrides.or(settings.overrides.take());
    settings.earlier_terms.extend(flags.earlier);
}
