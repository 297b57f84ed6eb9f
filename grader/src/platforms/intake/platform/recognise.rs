//! Tries each platform's way of naming on a download, and groups its files by the one that fits.

use std::collections::HashMap;

use super::label::{Label, Part};
use super::{blackboard, brightspace, canvas, gradescope, moodle};
use crate::common::moment::Stamp;
use crate::platforms::intake::class::{Person, Platform};
use crate::platforms::intake::entry::Entry;
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::file_name::without_archive_ending;
use crate::platforms::intake::upload::{Child, Layout, Upload};

/// Gives a label for each child, and then one for each listed submission that has no child.
/// It gives none at all if the download cannot be that platform's.
type Labeller<'a> = &'a dyn Fn(&[Child]) -> Vec<Option<Label>>;

/// The layout of a platform's download, if `children` are the top level of one.
pub fn recognise(children: &[Child], expected: &Expected) -> Option<Layout> {
    // Canvas comes last, since its names are the easiest to match by chance.
    let labellers: [(Platform, Labeller); 5] = [
        (Platform::Gradescope, &gradescope::labels),
        (Platform::Moodle, &moodle::labels),
        (Platform::Blackboard, &|children| blackboard::labels(children, expected.known_ids)),
        (Platform::Brightspace, &brightspace::labels),
        (Platform::Canvas, &|children| canvas::labels(children, expected)),
    ];
    labellers.into_iter().find_map(|(platform, label)| {
        let labels = label(children);
        let known = labels.iter().take(children.len()).flatten().count();
        let unknown_folders = children
            .iter()
            .zip(&labels)
            .filter(|(child, label)| label.is_none() && child.is_folder());
        (known > 0 && known >= unknown_folders.count()).then(|| group(platform, children, labels))
    })
}

fn group(platform: Platform, children: &[Child], mut labels: Vec<Option<Label>>) -> Layout {
    let mut layout = Layout::of(platform, Vec::new());
    for label in labels.drain(children.len()..).flatten() {
        let names: Vec<&str> = label.people.iter().map(Person::label).collect();
        let whose = if names.is_empty() { "nobody".to_string() } else { names.join(", ") };
        layout.missing.push(format!("{} ({whose})", label.id));
    }
    let mut places = HashMap::new();
    for (child, label) in children.iter().zip(labels) {
        match label {
            Some(label) => add_labelled(&mut layout, &mut places, child, label),
            None => add_unlabelled(&mut layout, child),
        }
    }
    layout
}

/// Adds a child to the upload that it is part of, which may be a new one. `places` has those
/// of each id's uploads.
fn add_labelled(
    layout: &mut Layout,
    places: &mut HashMap<String, Vec<usize>>,
    child: &Child,
    label: Label,
) {
    let Label { id, people, stamp, part, notes, address } = label;
    let own = places.entry(id.clone()).or_default();
    // Canvas gives only the last attempt, and may call some of its files late and others not.
    let is_the_same = |&index: &usize| {
        layout.uploads[index].stamp == stamp || layout.platform == Platform::Canvas
    };
    let index = own.iter().copied().find(is_the_same).unwrap_or_else(|| {
        own.push(layout.uploads.len());
        layout.uploads.push(Upload { people, stamp, ..Upload::plain(&id, Vec::new()) });
        layout.uploads.len() - 1
    });
    let upload = &mut layout.uploads[index];
    upload.notes.extend(notes);
    upload.notes.dedup();
    upload.address.add(address);
    if stamp == Stamp::FlaggedLate {
        upload.stamp = stamp;
    }
    match part {
        Part::Receipt => {}
        Part::Typed => upload.typed.push(child.name.clone()),
        Part::Work(name) if name.is_empty() && child.is_folder() => {
            upload.entries.extend(child.inside());
        }
        Part::Work(name) => {
            let renamed = |entry: Entry| {
                let path = format!("{name}{}", &entry.path[child.name.len()..]);
                entry.with_path(path)
            };
            upload.entries.extend(child.entries.iter().cloned().map(renamed));
        }
    }
}

/// An instructor may add by hand what a student sent by mail.
fn add_unlabelled(layout: &mut Layout, child: &Child) {
    if child.is_folder() {
        layout.uploads.push(Upload::plain(&child.name, child.inside()));
    } else if child.entries[0].is_archive() {
        layout
            .uploads
            .push(Upload::plain(without_archive_ending(&child.name), child.entries.clone()));
    } else if ![brightspace::INDEX, gradescope::METADATA].contains(&child.name.as_str()) {
        layout.unclaimed.push(child.name.clone());
    }
}
