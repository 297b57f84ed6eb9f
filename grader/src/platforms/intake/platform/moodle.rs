//! `Ada Quill_7301_assignsubmission_file/lib.rs`, or the same without the folder.

use super::label::{Label, Part, group, pattern};
use crate::common::moment::Stamp;
use crate::platforms::intake::address::ReturnAddress;
use crate::platforms::intake::class::Person;
use crate::platforms::intake::file_name::without_archive_ending;
use crate::platforms::intake::submission::Note;
use crate::platforms::intake::upload::Child;

const NO_GROUP: &str = "This is the work of those who are in no group in Moodle, who share one \
    submission. A roster with a Submission column says who gets its mark.";

/// A label for each child that is named in this way.
pub fn labels(children: &[Child]) -> Vec<Option<Label>> {
    let layout =
        pattern(r"^(?<name>.*?)(_(?<number>\d+))?_assignsubmission_(?<kind>[a-z]+)_?(?<file>.*)$");
    let read = |child: &Child| {
        let found = layout.captures(&child.name)?;
        let (name, number) = (group(&found, "name"), group(&found, "number"));
        let is_work = group(&found, "kind") == "file";
        // A student's folder may have been zipped.
        let file = Some(group(&found, "file"))
            .filter(|file| file.is_empty() || !without_archive_ending(file).is_empty())
            .unwrap_or(&child.name);
        let part = if is_work { Part::Work(file.to_string()) } else { Part::Typed };
        let address = ReturnAddress::Moodle {
            name: name.to_string(),
            number: number.to_string(),
            separator: separator(&child.name, group(&found, "file")).to_string(),
        };
        // "Default group", in any language, is the one name with no number.
        if number.is_empty() {
            let id = format!("{name}_assignsubmission_file");
            let label = Label::new(id, Vec::new(), Stamp::Unknown, part);
            return Some(Label {
                notes: vec![Note::for_review(NO_GROUP.into())],
                address,
                ..label
            });
        }
        let person =
            Person { name: name.to_string(), participant: number.to_string(), ..Person::default() };
        let label = Label::new(format!("{name}_{number}"), vec![person], Stamp::Unknown, part);
        Some(Label { address, ..label })
    };
    children.iter().map(read).collect()
}

/// How this download goes on from `assignsubmission_file` to a file's name.
fn separator(name: &str, file: &str) -> &'static str {
    match without_archive_ending(file) {
        "" if without_archive_ending(name).ends_with('_') => "_/",
        "" => "/",
        _ => "_",
    }
}
