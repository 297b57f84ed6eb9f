//! The downloads of course platforms, known by how they name things.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use serde::Serialize;

use super::Person;
use super::layout::{Child, Layout, Upload};
use crate::moment::Stamp;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    /// A folder or a zip for each student, cloned repositories included.
    Folders,
    Gradescope,
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
}

/// What a name at the top level of a download says.
struct Label {
    id: String,
    people: Vec<Person>,
    stamp: Stamp,
    part: Part,
}

enum Part {
    /// The student's own name for a file, or nothing for a folder of their files.
    Work(String),
    /// Text that was typed into the platform.
    Typed,
    Receipt,
}

pub fn recognise(children: &[Child]) -> Option<Layout> {
    /// Gives a label for each child, and then one for each listed submission that has no child.
    type Reader = fn(&[Child]) -> Vec<Option<Label>>;
    let readers: [(Platform, Reader); 5] = [
        (Platform::Gradescope, gradescope::labels),
        (Platform::Moodle, moodle::labels),
        (Platform::Blackboard, blackboard::labels),
        (Platform::Brightspace, brightspace::labels),
        (Platform::Canvas, canvas::labels),
    ];
    readers.into_iter().find_map(|(platform, read)| {
        let labels = read(children);
        let known = labels.iter().take(children.len()).flatten().count();
        let unknown_folders = children
            .iter()
            .zip(&labels)
            .filter(|(child, label)| label.is_none() && child.is_folder());
        (known > 0 && known >= unknown_folders.count()).then(|| gather(platform, children, labels))
    })
}

fn gather(platform: Platform, children: &[Child], mut labels: Vec<Option<Label>>) -> Layout {
    let mut layout = Layout::of(platform, Vec::new());
    for label in labels.drain(children.len()..).flatten() {
        let names: Vec<&str> = label.people.iter().map(Person::label).collect();
        let whose = if names.is_empty() { "nobody".to_string() } else { names.join(", ") };
        layout.missing.push(format!("{} ({whose})", label.id));
    }
    for (child, label) in children.iter().zip(labels) {
        let Some(Label { id, people, stamp, part }) = label else {
            // An instructor may add by hand what a student sent by mail.
            if child.is_folder() {
                layout.uploads.push(Upload::plain(&child.name, child.inside()));
            } else if child.entries[0].is_zip() {
                layout.uploads.push(Upload::plain(
                    super::layout::without_zip(&child.name),
                    child.entries.clone(),
                ));
            } else if !["index.html", gradescope::METADATA].contains(&child.name.as_str()) {
                layout.unclaimed.push(child.name.clone());
            }
            continue;
        };
        let is_the_same = |upload: &Upload| {
            upload.id == id && (upload.stamp == stamp || platform == Platform::Canvas)
        };
        let place = layout.uploads.iter().rposition(is_the_same).unwrap_or_else(|| {
            layout.uploads.push(Upload { people, stamp, ..Upload::plain(&id, Vec::new()) });
            layout.uploads.len() - 1
        });
        let upload = &mut layout.uploads[place];
        if stamp == Stamp::FlaggedLate {
            upload.stamp = stamp;
        }
        match part {
            Part::Receipt => {}
            Part::Typed => upload.ignored.push(child.name.clone()),
            Part::Work(name) if name.is_empty() && child.is_folder() => {
                upload.entries.extend(child.inside())
            }
            Part::Work(name) => {
                let renamed = |entry: super::entry::Entry| {
                    let path = format!("{name}{}", &entry.path[child.name.len()..]);
                    entry.with_path(path)
                };
                upload.entries.extend(child.entries.iter().cloned().map(renamed));
            }
        }
    }
    layout
}

fn pattern(text: &str) -> regex::Regex {
    regex::Regex::new(text).expect("a valid pattern")
}

fn group<'a>(captures: &regex::Captures<'a>, name: &str) -> &'a str {
    captures.name(name).map_or("", |found| found.as_str())
}
