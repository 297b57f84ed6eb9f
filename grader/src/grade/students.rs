//! Who is in the results after this run: those it has read, and those who were there before.

use std::path::Path;

use anyhow::Result;

use super::options::Options;
use super::other_week;
use crate::common::files::in_full;
use crate::common::{progress, text};
use crate::course::Course;
use crate::pipeline::Marking;
use crate::platforms::intake::{self, Class, Student};
use crate::platforms::received::{Arrival, Changes};
use crate::platforms::records::{ClassRecords, Doubt, Records};
use crate::store::Inputs;

/// More students than this who keep later work share one line.
const MOST_OUTDATED: usize = 5;
/// A list of those who are only added or updated is cut short at about five lines.
const LONGEST_LIST: usize = 400;

/// Returns the class to mark, and lines that say how it has changed.
pub fn gather(
    options: &Options,
    marking: &Marking,
    records: &Records,
    inputs: &mut Inputs,
) -> Result<(Class, Vec<String>)> {
    let _step = progress::step("Reading the submissions");
    let before = inputs.received.people();
    if options.fresh {
        (inputs.received, inputs.timings) = Default::default();
    }
    let (mut changes, mut unclaimed, mut missing) = <(Changes, _, _)>::default();
    if let Some(path) = &options.path {
        let mut class = read(path, &options.out, marking, inputs)?;
        let known = || marking.expect(|expected| inputs.received.class(expected));
        let interface = &marking.brief.interface;
        let is_another_weeks = other_week::check(interface, &class, path, known)?;
        (unclaimed, missing) =
            (std::mem::take(&mut class.unclaimed), std::mem::take(&mut class.missing));
        let arrival = Arrival {
            class,
            path: &in_full(path),
            student: options.student.as_deref(),
            is_another_weeks,
            topic: &|sources| other_week::topic(interface, sources),
        };
        changes = inputs.received.update(arrival, records)?;
    }
    options.remove.iter().try_for_each(|key| inputs.received.remove(key, records))?;
    let own = own_paths(&options.out, marking);
    marking.brief.expect(&marking.course, &inputs.received.ids(), |expected| {
        inputs.received.choose_commits(&marking.course, records, &own, expected)
    })?;
    let Inputs { received, without_work, timings, .. } = inputs;
    timings.retain(|id| received.has(id));
    without_work.retain(|id| received.is_without_work(id));
    changes.kept.retain(|(id, _)| received.has(id));

    let removed: Vec<&String> =
        before.iter().map(|one| &one.id).filter(|id| !received.has(id)).collect();
    let mut lines = options.path.as_ref().map(|path| describe(&changes, path)).unwrap_or_default();
    lines.extend(
        (!removed.is_empty()).then(|| format!("Removed, as you asked: {}.", text::list(&removed))),
    );
    let class = marking.expect(|expected| received.class(expected));
    Ok((Class { unclaimed, missing, ..class }, lines))
}

/// Adds what only earlier runs can cast doubt on: which work counts, and its time.
pub fn add_doubts(
    inputs: &mut Inputs,
    course: &Course,
    students: &[Student],
    records: &mut ClassRecords,
) {
    // This week's times were not given for another week's download.
    let timed = students.iter().filter(|one| !inputs.received.came_with_another_week(&one.id));
    inputs.timings.check(course, timed, records);
    for (id, doubt) in inputs.received.doubts() {
        records.doubts.entry(id.clone()).or_default().push((Doubt::Which, doubt.clone()));
    }
}

/// What is no submission, wherever it lies.
fn own_paths<'a>(out: &'a Path, marking: &'a Marking) -> Vec<&'a Path> {
    let course = &marking.course;
    let own = course.submissions.paths().chain(&course.own_data);
    let own = own.chain([&course.path, &marking.brief.folder]).map(AsRef::as_ref);
    own.chain([out]).collect()
}

fn read(path: &Path, out: &Path, marking: &Marking, inputs: &Inputs) -> Result<Class> {
    let own = own_paths(out, marking);
    let (ids, places) = (inputs.received.ids(), inputs.received.places(&in_full(path)));
    marking
        .brief
        .expect(&marking.course, &ids, |expected| intake::read_again(path, &own, places, expected))
}

fn describe(changes: &Changes, path: &Path) -> Vec<String> {
    let path = path.display();
    let line = |what: &str, ids: Vec<&String>| {
        (!ids.is_empty())
            .then(|| format!("{what}: {}.", text::shorten(&text::list(&ids), LONGEST_LIST)))
    };
    let matched =
        changes.matched.iter().map(|(name, id)| format!("{name} is taken for the work of {id}."));
    let (named, others) = changes.outdated.split_at(changes.outdated.len().min(MOST_OUTDATED));
    let outdated = named.iter().map(|(id, newer)| {
        let is_plain = id.chars().all(|mark| mark.is_alphanumeric() || "_-./@".contains(mark));
        let typed = if is_plain { id.clone() } else { format!("'{}'", id.replace('\'', "'\\''")) };
        format!(
            "{id} keeps the resubmission from {}: {path} has only earlier work. To go back to that, \
             add --student {typed}.",
            newer.display()
        )
    });
    let gone = changes.kept.iter().filter(|(_, was_here)| *was_here).map(|(id, _)| id);
    let kept = text::count(changes.kept.len(), "submission");
    let lists = [
        line("These keep later work too", others.iter().map(|(id, _)| id).collect()),
        line("Added, as new to these results", changes.added.iter().collect()),
        line("Updated", changes.updated.iter().collect()),
        (!changes.kept.is_empty()).then(|| format!("Kept from earlier runs: {kept}.")),
        line(
            &format!("No longer found in {path}, and kept until you --remove them"),
            gone.collect(),
        ),
    ];
    matched.chain(outdated).chain(lists.into_iter().flatten()).collect()
}
