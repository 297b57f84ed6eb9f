//! `52011-8830 - Ada Quill - Jun 3, 2024 905 PM/lib.rs`, or with ` - ` in place of the slash.

use super::label::{Label, Part, group, pattern};
use crate::common::moment::{self, Stamp};
use crate::platforms::intake::class::Person;
use crate::platforms::intake::upload::Child;

/// The page of students' comments that comes with a download.
pub const INDEX: &str = "index.html";

/// A label for each child that is named in this way.
pub fn labels(children: &[Child]) -> Vec<Option<Label>> {
    // A name may hold " - " as well, so the date is the part that has a year and a time in it.
    let layout = pattern(
        r"^(?<user>\d+)-\d+ - (?<name>.+?) - (?<date>[^-]*\d{4},?\s+\d{1,2}[:_.]?\d{2}[^-]*?)( - (?<file>.+))?$",
    );
    let read = |child: &Child| {
        let found = layout.captures(&child.name)?;
        let (name, user) = (group(&found, "name"), group(&found, "user"));
        // Brightspace's own number for a user appears in none of its gradebooks.
        let person = Person { name: name.to_string(), ..Person::default() };
        let stamp = moment::parse(group(&found, "date")).unwrap_or(Stamp::Unknown);
        let part = Part::Work(group(&found, "file").to_string());
        Some(Label { id: format!("{name}_{user}"), people: vec![person], stamp, part })
    };
    children.iter().map(read).collect()
}
