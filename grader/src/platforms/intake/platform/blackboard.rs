//! `A1_aquill_attempt_2024-06-03-21-05-09_lib.rs`, beside a receipt that ends in `.txt`.

use std::collections::HashMap;

use jiff::civil::DateTime;

use super::label::{Label, Part, group, pattern};
use crate::common::moment::Stamp;
use crate::common::text;
use crate::platforms::intake::class::Person;
use crate::platforms::intake::upload::Child;

/// A receipt is a few lines and the student's comments, so this is ample.
const MOST_RECEIPT_BYTES: u64 = 1 << 20;

/// A label for each child that is named in this way.
pub fn labels(children: &[Child]) -> Vec<Option<Label>> {
    let layout = pattern(r"^(?<who>.+?)_attempt_(?<stamp>\d{4}(-\d\d){5})(\.txt|_(?<file>.+))$");
    let name_line = pattern(r"^[^:]+: (?<name>.*) \((?<username>[^()]+)\)\s*$");
    let found: Vec<_> = children.iter().map(|child| layout.captures(&child.name)).collect();

    let mut receipts: HashMap<&str, Person> = HashMap::new();
    let mut original_names = HashMap::new();
    for (child, found) in children.iter().zip(&found) {
        let Some(found) = found.as_ref().filter(|found| found.name("file").is_none()) else {
            continue;
        };
        let receipt =
            text::decode_lines(&child.entries[0].read(MOST_RECEIPT_BYTES).unwrap_or_default());
        // Only the first line is trusted for the name: the student's own text comes later.
        let who = group(found, "who");
        if let Some(line) = name_line.captures(receipt.lines().next().unwrap_or_default()) {
            let (name, username) =
                (group(&line, "name").to_string(), group(&line, "username").to_string());
            receipts.insert(who, Person { name, username, ..Person::default() });
        }
        let lines: Vec<&str> = receipt.lines().map(str::trim).collect();
        for pair in lines.windows(2) {
            if let (Some(original), Some(stored)) =
                (pair[0].strip_prefix("Original filename: "), pair[1].strip_prefix("Filename: "))
            {
                original_names
                    .insert((who, stored.to_string()), original.replace(['/', '\\'], "_"));
            }
        }
    }

    let everyone: Vec<&str> = found.iter().flatten().map(|found| group(found, "who")).collect();
    let title = title_length(&everyone, &receipts);
    let read = |(child, found): (&Child, &Option<regex::Captures>)| {
        let found = found.as_ref()?;
        let who = group(found, "who");
        let unnamed = || Person {
            username: who.get(title..).unwrap_or(who).to_string(),
            ..Person::default()
        };
        let person = receipts.get(who).cloned().unwrap_or_else(unnamed);
        let stamp = DateTime::strptime("%Y-%m-%d-%H-%M-%S", group(found, "stamp"))
            .map_or(Stamp::Unknown, Stamp::Local);
        let original = original_names.get(&(who, child.name.clone())).map(String::as_str);
        let part = found.name("file").map_or(Part::Receipt, |file| {
            Part::Work(original.unwrap_or(file.as_str()).to_string())
        });
        Some(Label { id: person.username.clone(), people: vec![person], stamp, part })
    };
    children.iter().zip(&found).map(read).collect()
}

/// The length of the assignment's title and the `_` after it. Both it and a username may hold `_`.
fn title_length(everyone: &[&str], receipts: &HashMap<&str, Person>) -> usize {
    let by_receipt = everyone.iter().find_map(|who| who.strip_suffix(&receipts.get(who)?.username));
    let first = everyone.first().copied().unwrap_or_default();
    let ends = first.match_indices('_').map(|(index, _)| index + 1);
    let common = ends.rev().find(|&end| everyone.iter().all(|who| who.starts_with(&first[..end])));
    by_receipt.map(str::len).or(common).unwrap_or(0)
}
