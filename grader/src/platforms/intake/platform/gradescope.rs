//! `submission_501/lib.rs`, with who and when in `submission_metadata.yml`.
//!
//! That file is read by indentation. YAML readers stop early at the `...` lines that it can have,
//! and the keys that we need recur deeper down, in earlier attempts and in free text.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Seek};

use super::label::{Label, Part};
use crate::common::moment::{self, Stamp};
use crate::platforms::intake::class::Person;
use crate::platforms::intake::submission::Note;
use crate::platforms::intake::upload::Child;

/// The file that lists an export's submissions.
pub const METADATA: &str = "submission_metadata.yml";

/// Our autograder sets this key of its results where only Gradescope's own extension excused work.
pub const EXTENDED: &str = "extended_on_gradescope";

/// It holds every attempt's whole output, so it can be large. It is read a line at a time.
const MOST_BYTES: u64 = 2 << 30;

/// What the metadata says of one submission.
#[derive(Default)]
struct Record {
    people: Vec<Person>,
    created_at: Option<Stamp>,
    is_extended: bool,
}

impl Record {
    fn label(self, id: String, part: Part) -> Label {
        let mut label =
            Label::new(id, self.people, self.created_at.unwrap_or(Stamp::Unknown), part);
        let doubt = "Gradescope had an extension for this work that the course file lacked. Check \
                     that it is under [late.extensions] now, and then accept the mark.";
        label.notes.extend(self.is_extended.then(|| Note::holding(doubt.into())));
        label
    }
}

/// A label for each child, and then one for each submission that is listed but has no files.
pub fn labels(children: &[Child]) -> Vec<Option<Label>> {
    let Some(metadata) = children.iter().find(|child| child.name == METADATA) else {
        return Vec::new();
    };
    let copy = tempfile::tempfile().and_then(|mut copy| {
        metadata.entries[0].copy(MOST_BYTES, &mut copy)?;
        copy.rewind().map(|()| copy)
    });
    let lines =
        copy.into_iter().flat_map(|copy| BufReader::new(copy).split(b'\n').map_while(Result::ok));
    let mut records = parse(lines.map(|line| String::from_utf8_lossy(&line).into_owned()));
    let read = |child: &Child| {
        let is_one = child.is_folder() && child.name.starts_with("submission_");
        let record = records.remove(&child.name).or(is_one.then(Record::default))?;
        let part = Part::Work(if child.is_folder() { String::new() } else { child.name.clone() });
        Some(record.label(child.name.clone(), part))
    };
    let mut labels: Vec<Option<Label>> = children.iter().map(read).collect();
    labels.extend(records.into_iter().map(|(id, record)| Some(record.label(id, Part::Receipt))));
    labels
}

fn parse(lines: impl Iterator<Item = String>) -> BTreeMap<String, Record> {
    let mut records: BTreeMap<String, Record> = BTreeMap::new();
    let (mut current, mut section) = (String::new(), String::new());
    let mut margin = None;
    let mut in_item = 0;
    for line in lines {
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let text = line.trim_start();
        let mut indent = line.len() - text.len();
        let item = text.strip_prefix("- ");
        let text = item.unwrap_or(text).trim_start_matches(':');
        let Some((key, value)) =
            text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))
        else {
            continue;
        };
        if indent == 0 && item.is_none() {
            (current, margin) = (scalar(key), None);
            continue;
        }
        let record = records.entry(current.clone()).or_default();
        if item.is_none() && *margin.get_or_insert(indent) == indent {
            section = key.to_string();
            if key == "created_at" {
                record.created_at = moment::parse(&scalar(value));
            }
        } else if section == "results" && key == EXTENDED {
            record.is_extended = value == "true";
        } else if section == "submitters" {
            if item.is_some() {
                indent += 2;
                in_item = indent;
                record.people.push(Person::default());
            }
            match (record.people.last_mut().filter(|_| indent == in_item), key) {
                (Some(person), "name") => person.name = scalar(value),
                (Some(person), "sid") => person.student_id = scalar(value),
                (Some(person), "email") => person.email = scalar(value),
                _ => {}
            }
        }
    }
    records
}

/// A YAML value of one line, without its quotes.
fn scalar(value: &str) -> String {
    let value = value.trim();
    let value = value.strip_prefix("! ").unwrap_or(value);
    if let Some(quoted) = value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        quoted.replace("''", "'")
    } else if value.starts_with('"') {
        serde_json::from_str(&value.replace("\\x", "\\u00"))
            .unwrap_or_else(|_| value.trim_matches('"').to_string())
    } else if ["null", "~"].contains(&value) {
        String::new()
    } else {
        value.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_that_only_gradescope_had_holds_the_mark() {
        let holds = |section: &str| {
            let text =
                format!("submission_1:\n  :{section}:\n    extra_data:\n      {EXTENDED}: true\n");
            let record = parse(text.lines().map(String::from)).pop_first().unwrap().1;
            record.label(String::new(), Part::Receipt).notes.len()
        };
        assert_eq!((holds("results"), holds("history")), (1, 0));
    }

    #[test]
    fn only_an_entrys_own_keys_count() {
        let text = "---\nsubmission_1:\n  :submitters:\n  - :name: 'Bo O''Neil'\n    :sid: '007'\n  - :name: \"Zo\\xEB\"\n    \
                    :email: z@example.edu\n  :results:\n    output: |-\n      :created_at: 2020-01-01 00:00:00 Z\n  \
                    :created_at: 2027-01-15 09:00:01.500000000 -08:00\n  :history:\n  - :created_at: 2021-01-01 00:00:00 Z\n\
                    ...\nsubmission_2:\n  :submitters: []\n";
        let records = parse(text.lines().map(String::from));
        let first = &records["submission_1"];
        assert_eq!(first.created_at, Some(Stamp::At("2027-01-15T17:00:01.5Z".parse().unwrap())));
        let people: Vec<_> = first
            .people
            .iter()
            .map(|person| [&person.name, &person.student_id, &person.email])
            .collect();
        assert_eq!(people, [["Bo O'Neil", "007", ""], ["Zoë", "", "z@example.edu"]]);
        assert!(records["submission_2"].people.is_empty());
    }
}
