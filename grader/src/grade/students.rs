//! Who is in the results after this run: those it has read, and those who were there before.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};

use super::identity::AssignmentIdentity;
use super::inputs::Inputs;
use super::old_results;
use super::options::Options;
use crate::common::files::in_full;
use crate::common::{terminal, text};
use crate::platforms::intake::{self, Class};
use crate::platforms::received::{Arrival, Changes};
use crate::platforms::records::Records;
use crate::set_up::SetUp;

/// A list of those who are only added or updated is cut short at about five lines.
const LONGEST_LIST: usize = 400;

/// Returns the class to mark, and lines that say how it has changed.
pub fn gather(
    options: &Options,
    set_up: &SetUp,
    records: &Records,
    inputs: &mut Inputs,
) -> Result<(Class, Vec<String>)> {
    let assignment = AssignmentIdentity::of(set_up)?;
    let before = inputs.received.students();
    if options.fresh {
        inputs.received = Default::default();
    }
    let other = other_assignment(inputs, &assignment)?;

    let (mut changes, mut unclaimed, mut missing) = <(Changes, _, _)>::default();
    if let Some(path) = &options.path {
        let mut class = read(path, &options.out, set_up, inputs)?;
        (unclaimed, missing) =
            (std::mem::take(&mut class.unclaimed), std::mem::take(&mut class.missing));
        let arrival = Arrival { class, path: &in_full(path), student: options.student.as_deref() };
        changes = inputs.received.update(arrival, records)?;
    } else {
        changes.kept = before.iter().cloned().collect();
    }
    for key in &options.remove {
        let id = inputs.received.remove(key, records)?;
        changes.kept.retain(|kept| *kept != id);
    }
    if let Some(other) = other {
        ensure!(
            changes.kept.is_empty(),
            "{} has marks for {other}, and this run is for {}. {} would be mixed in. Give another \
             folder for --out, mark the whole class, or drop them with --fresh.",
            options.out.display(),
            assignment.describe(),
            text::count(changes.kept.len(), "submission")
        );
        inputs.received.keep_only(&options.path.as_deref().map(in_full).unwrap_or_default());
        inputs.timings = Default::default();
        terminal::warn(&format!("These marks replace those for {other}."));
    }
    inputs.assignment = Some(assignment);

    let after = inputs.received.students();
    let gone: HashSet<&String> = changes.gone.iter().collect();
    let removed: Vec<&String> = before.difference(&after).filter(|id| !gone.contains(id)).collect();
    let mut lines = options.path.as_ref().map(|path| describe(&changes, path)).unwrap_or_default();
    lines.extend(
        (!removed.is_empty()).then(|| format!("Removed, as you asked: {}.", text::list(&removed))),
    );
    let class = set_up.with_expected_files(|expected| inputs.received.class(expected));
    Ok((Class { unclaimed, missing, ..class }, lines))
}

fn read(path: &Path, out: &Path, set_up: &SetUp, inputs: &Inputs) -> Result<Class> {
    let course = &set_up.course;
    let own = course.submissions.paths().chain(&set_up.word_list);
    let own = own.chain([&course.path, &set_up.assignment.folder]).map(AsRef::as_ref);
    let own: Vec<&Path> = own.chain([out]).collect();
    let (ids, places) = (inputs.received.ids(), inputs.received.places(&in_full(path)));
    set_up.with_known_ids(&ids, |expected| intake::read_again(path, &own, places, expected))
}

/// The assignment that the folder has marks for, in words, if it is not this one.
fn other_assignment(inputs: &Inputs, assignment: &AssignmentIdentity) -> Result<Option<String>> {
    if inputs.received.students().is_empty() {
        return Ok(None);
    }
    if let Some(last) = &inputs.assignment {
        if !assignment.is_still(last) {
            return Ok(Some(last.describe()));
        } else if assignment.fingerprint != last.fingerprint {
            terminal::note(
                "The assignment has changed since the last run, so everyone is run again.",
            );
        }
    }
    // An older grader's marks are not derived again, so they must fit test for test.
    let fits = old_results::marks(&inputs.received)?.into_values().all(|marked| {
        let titles: Vec<String> = marked.tests.into_iter().map(|test| test.title).collect();
        titles.len() == assignment.tests.len() && assignment.has_most_of(&titles)
    });
    Ok((!fits).then(|| "an assignment with other tests".to_string()))
}

fn describe(changes: &Changes, path: &Path) -> Vec<String> {
    let path = path.display();
    let line = |what: &str, ids: &[String], most: usize| {
        (!ids.is_empty()).then(|| format!("{what}: {}.", text::shorten(&text::list(ids), most)))
    };
    let matched =
        changes.matched.iter().map(|(name, id)| format!("{name} is taken for the work of {id}."));
    let outdated = changes.outdated.iter().map(|(id, newer)| {
        format!(
            "{id} keeps the resubmission from {}: {path} has only the work that it replaced. \
             To go back to that, mark it alone.",
            newer.display()
        )
    });
    let kept = text::count(changes.kept.len(), "submission");
    let lists = [
        line("Added, as new to these results", &changes.added, LONGEST_LIST),
        line("Updated", &changes.updated, LONGEST_LIST),
        line(
            &format!("Keeping a later attempt than {path} has, for `attempt` to choose from"),
            &changes.ahead,
            LONGEST_LIST,
        ),
        line(
            &format!(
                "Kept as they were, since they are still in {path} but were not read as submissions"
            ),
            &changes.unread,
            usize::MAX,
        ),
        (!changes.kept.is_empty()).then(|| format!("Kept from earlier runs: {kept}.")),
        line(&format!("Removed, as gone from {path}"), &changes.gone, usize::MAX),
    ];
    matched.chain(outdated).chain(lists.into_iter().flatten()).collect()
}
