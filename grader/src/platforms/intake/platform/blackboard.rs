//! `A1_aquill_attempt_2024-06-03-21-05-09_lib.rs`, beside a receipt that ends in `.txt`.

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::civil::DateTime;
use regex::Captures;

use super::label::{Label, Part, group, pattern};
use crate::common::moment::Stamp;
use crate::common::text;
use crate::platforms::intake::class::Person;
use crate::platforms::intake::entry::composed;
use crate::platforms::intake::submission::Note;
use crate::platforms::intake::upload::Child;

/// A receipt is a few lines and the student's comments, so this is ample.
const MOST_RECEIPT_BYTES: u64 = 1 << 20;

/// What a receipt says.
struct Receipt<'a> {
    /// The title and the username, and the time, as its own name has them.
    who: &'a str,
    stamp: &'a str,
    person: Option<Person>,
    /// Each file's name in the download, and the student's own name for it.
    files: Vec<(String, String)>,
}

/// A label for each child that is named in this way, or that a receipt names.
pub fn labels(children: &[Child], known_ids: &BTreeSet<String>) -> Vec<Option<Label>> {
    let layout = pattern(r"^(?<who>.+?)_attempt_(?<stamp>\d{4}(-\d\d){5})(\.txt|_(?<file>.+))$");
    let found: Vec<_> = children.iter().map(|child| layout.captures(&child.name)).collect();
    let receipts = read_receipts(children, &found);
    let people: HashMap<&str, Person> =
        receipts.values().filter_map(|one| Some((one.who, one.person.clone()?))).collect();
    let everyone: Vec<&str> = found.iter().flatten().map(|found| group(found, "who")).collect();
    let title = title_length(&everyone, &people, known_ids);
    let label = |who: &str, stamp: &str, part| {
        let username = who.get(title..).unwrap_or(who).to_string();
        let person = people.get(who).cloned().unwrap_or(Person { username, ..Person::default() });
        let stamp =
            DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).map_or(Stamp::Unknown, Stamp::Local);
        Label::new(person.username.clone(), vec![person], stamp, part)
    };

    // For each name in the download: the receipts that list it, and its original name in each.
    let mut claims: HashMap<&str, Vec<(&Receipt, &str)>> = HashMap::new();
    for receipt in receipts.values() {
        for (stored, original) in &receipt.files {
            claims.entry(stored).or_default().push((receipt, original));
        }
    }
    let claims_on = |name: &str| claims.get(name).map_or(&[][..], Vec::as_slice);
    let is_disputed =
        |name: &str| claims_on(name).windows(2).any(|two| two[0].0.who != two[1].0.who);
    let names: HashSet<&str> = children.iter().map(|child| child.name.as_str()).collect();
    let doubt = |(stored, _): &(String, String)| {
        let trouble = match () {
            _ if !names.contains(stored.as_str()) => "which is not in the download",
            _ if is_disputed(stored) && !layout.is_match(stored) => "and so does another student's",
            _ => return None,
        };
        Some(Note::holding(format!(
            "Blackboard's receipt lists {stored}, {trouble}. It was not marked."
        )))
    };

    let read = |(child, found): (&Child, &Option<Captures>)| {
        let mut claims = claims_on(&child.name).iter();
        let Some(found) = found else {
            let (receipt, original) = claims
                .max_by_key(|(receipt, _)| receipt.stamp)
                .filter(|_| !is_disputed(&child.name))?;
            return Some(label(receipt.who, receipt.stamp, Part::Work(original.to_string())));
        };
        let (who, stamp) = (group(found, "who"), group(found, "stamp"));
        let Some(file) = found.name("file") else {
            let notes = receipts[child.name.as_str()].files.iter().filter_map(doubt).collect();
            return Some(Label { notes, ..label(who, stamp, Part::Receipt) });
        };
        let original = claims.find(|(receipt, _)| receipt.who == who).map(|&(_, name)| name);
        Some(label(who, stamp, Part::Work(original.unwrap_or(file.as_str()).to_string())))
    };
    children.iter().zip(&found).map(read).collect()
}

/// The receipts among `children`, by their own names.
fn read_receipts<'a>(
    children: &'a [Child],
    found: &[Option<Captures<'a>>],
) -> HashMap<&'a str, Receipt<'a>> {
    let name_line = pattern(r"^[^:]+: (?<name>.*) \((?<username>[^()]+)\)\s*$");
    let read = |(child, found): (&'a Child, &Option<Captures<'a>>)| {
        let found = found.as_ref().filter(|found| found.name("file").is_none())?;
        let text =
            text::decode_lines(&child.entries[0].read(MOST_RECEIPT_BYTES).unwrap_or_default());
        // The student's own text lies between the first line and the last list of files.
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let person = lines.first().and_then(|line| name_line.captures(line)).map(|line| Person {
            name: group(&line, "name").to_string(),
            username: group(&line, "username").to_string(),
            ..Person::default()
        });
        let list = &lines[lines.iter().rposition(|line| *line == "Files:").unwrap_or(0)..];
        let file = |pair: &[&str]| {
            let original = pair[0].strip_prefix("Original filename: ")?.replace(['/', '\\'], "_");
            Some((composed(pair[1].strip_prefix("Filename: ")?), original))
        };
        let files = list.windows(2).filter_map(file).collect();
        let (who, stamp) = (group(found, "who"), group(found, "stamp"));
        Some((child.name.as_str(), Receipt { who, stamp, person, files }))
    };
    children.iter().zip(found).filter_map(read).collect()
}

/// The length of the assignment's title and the `_` after it. Both it and a username may hold `_`.
fn title_length(
    everyone: &[&str],
    receipts: &HashMap<&str, Person>,
    known_ids: &BTreeSet<String>,
) -> usize {
    let by_receipt = everyone.iter().find_map(|who| who.strip_suffix(&receipts.get(who)?.username));
    let first = everyone.first().copied().unwrap_or_default();
    let ends = first.match_indices('_').map(|(index, _)| index + 1);
    let common: Vec<usize> =
        ends.filter(|&end| everyone.iter().all(|who| who.starts_with(&first[..end]))).collect();
    let by_id = common.iter().find(|&&end| known_ids.contains(&first[end..]));
    by_receipt.map(str::len).or(by_id.or(common.last()).copied()).unwrap_or(0)
}
