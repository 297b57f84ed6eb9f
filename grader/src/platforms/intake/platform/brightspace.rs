//! `52011-8830 - Ada Quill - Jun 3, 2024 905 PM/lib.rs`, or with ` - ` in place of the slash.
//! Some sites put an id before the name, and some join the parts with `_`.

use super::label::{Label, Part, group, pattern};
use crate::common::moment::{self, Stamp};
use crate::platforms::intake::address::ReturnAddress;
use crate::platforms::intake::class::Person;
use crate::platforms::intake::upload::Child;

/// The page of students' comments that comes with a download.
pub const INDEX: &str = "index.html";

/// A label for each child that is named in this way.
pub fn labels(children: &[Child]) -> Vec<Option<Label>> {
    // A name may hold " - " as well, so the date is the part that has a year and a time in it.
    let date = r"(?<date>[^-_]*\d{4}(-\d\d-\d\d)?,?\s+\d{1,2}[:_.]?\d{2}[^-_]*?)";
    let layout = pattern(&format!(
        r"^(?<user>\d+)-\d+ ?[-_] ?(?<who>.+?) ?[-_] ?{date}( ?[-_] ?(?<file>.+)|(?<zip>\.(zip|tar|tgz|tar\.gz)))?$"
    ));
    let with_an_id = pattern(r"^(?<id>[^ _]*\d[^ _]*)( - |[ _])(?<name>.+)$");
    let read = |child: &Child| {
        let found = layout.captures(&child.name)?;
        let (who, user) = (group(&found, "who"), group(&found, "user"));
        // Brightspace's own number for a user appears in none of its gradebooks. The id beside
        // the name does, as a username or a student number, and a username is tried as both.
        let (id, name) = with_an_id
            .captures(who)
            .map_or(("", who), |parts| (group(&parts, "id"), group(&parts, "name")));
        let person =
            Person { name: name.replace('_', " "), username: id.to_string(), ..Person::default() };
        let stamp = moment::parse(group(&found, "date")).unwrap_or(Stamp::Unknown);
        let file = if found.name("zip").is_some() { &child.name } else { group(&found, "file") };
        let label =
            Label::new(format!("{who}_{user}"), vec![person], stamp, Part::Work(file.to_string()));
        let folder = child.name[..found.name("date")?.end()].trim_end().to_string();
        Some(Label { address: ReturnAddress::Brightspace(folder), ..label })
    };
    children.iter().map(read).collect()
}
