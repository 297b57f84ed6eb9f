//! The steps of one run.

use std::path::Path;

use anyhow::{Result, ensure};

use super::options::{Flag, Options};
use super::{belonging, choices, conditions, other_week, students};
use crate::common::{interrupt, terminal, text};
use crate::marking::ClassOverrides;
use crate::pipeline::{self, Run, similar};
use crate::platforms::records::Records;
use crate::reports::{Results, summary};
use crate::store::{Folder, Location, Snapshot, Store};

/// Marks the work into the output folder, and prints the marks. It fails if anyone is left without one.
pub fn run(mut options: Options) -> Result<()> {
    let (out, choices) = (&options.out, std::mem::take(&mut options.choices));
    check_paths(options.path.as_deref(), out)?;
    interrupt::listen();
    let venue = &options.running.venue()?;
    let store = Store::open_with(out, options.fresh)?;
    let mut inputs = if options.fresh { store.inputs_or_none() } else { store.folder.inputs() }?;
    let forgets_decisions = choices.forget.contains(&Flag::Overrides);
    let marking = choices::load(options.path.as_deref(), out, choices, venue, &mut inputs)?;
    let course = &marking.course;
    let identity = belonging::check(&options, &marking, &inputs)?;

    let location = inputs.copied_from(out).cloned().unwrap_or_else(|| Location::of(course, out));
    let overrides_file = location.overrides_file(out);
    if forgets_decisions && store.folder.has_lost_decisions(&overrides_file.path, &course.title)? {
        store.forget_decisions()?;
    }
    let overrides = store.folder.overrides(&overrides_file.path, &course.title, &course.marks)?;
    let claims = belonging::claims(&options, &marking, &identity, &overrides_file, &overrides)?;
    belonging::check_other_decisions(&store.folder, course, &overrides_file)?;

    let mut records = Records::load(course)?;
    records.gradebook.iter_mut().for_each(|export| export.date(inputs.gradebook.as_ref()));
    belonging::check_column(course, &records, &inputs)?;
    let (mut class, changes) = students::gather(&options, &marking, &records, &mut inputs)?;
    let mut class_records = records.apply(course, &mut class.students)?;
    // A mistake in the overrides is better found before the marking than after it.
    ClassOverrides::of(&overrides, &class.students)?;
    let lacking = class.students.extract_if(.., |student| inputs.without_work.has(&student.id));
    let lacking = Vec::from_iter(lacking);
    students::add_doubts(&mut inputs, course, &class.students, &mut class_records);

    let run = Run { jobs: options.running.jobs, store: Some(&store), ..marking.run() };
    let (mut results, _) = pipeline::mark(&run, &class, &class_records)?;
    other_week::hold(&marking.brief.interface, &inputs.received, &mut results);
    similar::flag_copies(&marking.brief, &mut results);
    results.similar = similar::pairs(&marking, &results)?;
    inputs.without_work.add_to(&mut results, &lacking, course, &class_records);
    // A run that found no work at all may have had the wrong assignment, and binds nothing to it.
    let binds =
        !lacking.is_empty() || results.submissions.iter().any(|one| !one.sources.is_empty());
    inputs.assignment = if binds { Some(identity) } else { inputs.assignment };

    let mut snapshot = Snapshot {
        folder: store.folder.clone(),
        overrides_file,
        location,
        scheme: course.marks.clone(),
        sections: class_records.sections,
        gradebook: records.gradebook,
        results,
        conditions: conditions::of(&marking, &store.folder)?,
    };
    snapshot.check_gradebook();
    claims.into_iter().filter(|_| binds).for_each(|claim| claim.save());
    // The overrides are read again: a review may have added to them meanwhile.
    let published = store.save_and_publish(inputs, &snapshot)?;
    store.prune_evidence();
    let changes = [changes, published.changes.lines()].concat();
    finish(&published.results, &changes, &published.lines, out)
}

fn check_paths(path: Option<&Path>, out: &Path) -> Result<()> {
    let Some(path) = path else { return Folder::check_is_marked(out) };
    ensure!(path.exists(), "there is no file or folder {}", path.display());
    ensure!(
        path.canonicalize().ok() != out.canonicalize().ok(),
        "{} holds the submissions, which are never changed. Give another folder for --out.",
        out.display()
    );
    Ok(())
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
