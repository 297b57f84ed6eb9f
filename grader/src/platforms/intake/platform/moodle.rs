//! `Ada Quill_7301_assignsubmission_file/lib.rs`, or the same without the folder.

use super::label::{Label, Part, group, pattern};
use crate::common::moment::Stamp;
use crate::platforms::intake::class::Person;
use crate::platforms::intake::upload::Child;

/// A label for each child that is named in this way.
pub fn labels(children: &[Child]) -> Vec<Option<Label>> {
    let layout =
        pattern(r"^(?<name>.*?)_(?<number>\d+)_assignsubmission_(?<kind>[a-z]+)_?(?<file>.*)$");
    let read = |child: &Child| {
        let found = layout.captures(&child.name)?;
        let (name, number) = (group(&found, "name"), group(&found, "number"));
        let person =
            Person { name: name.to_string(), participant: number.to_string(), ..Person::default() };
        let is_work = group(&found, "kind") == "file";
        let part =
            if is_work { Part::Work(group(&found, "file").to_string()) } else { Part::Typed };
        Some(Label {
            id: format!("{name}_{number}"),
            people: vec![person],
            stamp: Stamp::Unknown,
            part,
        })
    };
    children.iter().map(read).collect()
}
