//! Reads an overrides file, and checks each entry against what the work is worth.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, anyhow};
use jiff::Timestamp;
use rust_decimal::Decimal;
use serde::Deserialize;
use toml::Spanned;

use super::change::{Change, Subject, test_in_fault};
use super::entry::{self, CommentEntry, Entry, Signature, Signed};
use crate::common::toml_file::{self, BadValue};
use crate::common::{digest, files, text};
use crate::course::{Course, Marks};

/// The version of the overrides file that this grader reads.
pub(super) const FORMAT: u32 = 1;
/// Room for a hundred thousand entries. A larger file was named by mistake.
pub(super) const MOST_MEGABYTES: u64 = 32;
/// The `student` of an entry that is for the whole class.
pub const EVERYONE: &str = "*";

/// A whole overrides file, checked. Entries that were withdrawn are among them.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub entries: Vec<Override>,
    pub comments: Vec<SavedComment>,
}

/// One checked `[[override]]`.
#[derive(Debug, Clone)]
pub struct Override {
    pub id: String,
    /// The same for as long as it says the same of the same work, whoever signs it.
    pub key: String,
    /// The same for as long as it says the same, whichever work it is confirmed for.
    pub meaning: String,
    /// A submission's id, any id or name of one of its authors, or [`EVERYONE`].
    pub student: String,
    pub fault: Option<String>,
    pub change: Change,
    pub reason: String,
    /// The title of the test that it is about.
    pub title: Option<String>,
    /// The work that it was meant for, if it says.
    pub submission: Option<String>,
    pub signature: Signature,
    /// The file that it was merged from.
    pub from: Option<String>,
    pub restored: Option<Signature>,
    pub withdrawn: Option<Signature>,
    /// "overrides.toml, line 3".
    pub place: String,
}

/// One checked `[[comment]]`. Two that stand under one name are in conflict.
#[derive(Debug, Clone)]
pub struct SavedComment {
    pub id: String,
    pub name: String,
    pub text: String,
    pub deduct: Decimal,
    pub signature: Signature,
    pub withdrawn: Option<Signature>,
}

/// The file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Written {
    #[serde(rename = "format")]
    _format: u32,
    /// The title of the assignment. Two course files in one folder would share the usual file.
    pub assignment: Option<Spanned<String>>,
    #[serde(default, rename = "override")]
    pub entries: Vec<Spanned<Entry>>,
    #[serde(default, rename = "comment")]
    pub comments: Vec<Spanned<CommentEntry>>,
}

impl Override {
    /// The number of the test that it is about, by its change or else by its fault.
    pub fn test_number(&self) -> Option<usize> {
        match self.change {
            Change::Test { test, .. } => Some(test),
            _ => Some(test_in_fault(self.fault.as_deref()?)?.0),
        }
    }

    /// Checks its marks against what the test with its number is worth, unless it is withdrawn.
    pub fn check_test(&self, marks: &Marks) -> Result<()> {
        let checked = if self.stands() { entry::check_test(&self.change, marks) } else { Ok(()) };
        checked.map_err(|problem| anyhow!("{}: {problem}", self.place))
    }

    pub fn is_for_everyone(&self) -> bool {
        self.student == EVERYONE && self.fault.is_none()
    }

    /// Whether it stands as someone typed it, with no name on it.
    pub fn is_typed(&self) -> bool {
        self.stands() && self.signature.by.is_none() && self.restored.is_none()
    }

    pub fn subject(&self) -> Subject {
        self.change.subject(self.fault.as_deref())
    }

    /// Deductions that were typed add up. Two that have a time may be two markers' for one thing.
    pub fn adds_up(&self) -> bool {
        matches!(self.change, Change::Deduct { .. }) && self.signature.at.is_none()
    }

    pub fn stands(&self) -> bool {
        self.withdrawn.is_none()
    }
}

impl Overrides {
    pub fn of(course: &Course) -> Result<Self> {
        Self::load(course.submissions.overrides.as_deref(), &course.title, &course.marks)
    }

    /// With no path there are none. `title` is the assignment's.
    pub fn load(path: Option<&Path>, title: &str, marks: &Marks) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let text = files::read_text(path, MOST_MEGABYTES)?;
        Self::parse(path, &text, title, marks)
    }

    pub fn parse(path: &Path, text: &str, title: &str, marks: &Marks) -> Result<Self> {
        let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let place = |entry: &Spanned<Entry>| {
            let line = 1 + line_starts.partition_point(|&start| start <= entry.span().start);
            format!("{}, line {line}", path.file_name().unwrap_or_default().display())
        };
        let read = || -> Result<Self, BadValue> {
            let file: Written = toml_file::parse(text, FORMAT)?;
            check_title(&file, title)?;
            let comment = |entry: &Spanned<CommentEntry>| {
                saved_comment(entry.get_ref(), marks)
                    .map_err(|problem| BadValue::of(entry, problem))
            };
            let comments = file.comments.iter().map(comment).collect::<Result<Vec<_>, _>>()?;
            let entry = |entry: &Spanned<Entry>| {
                checked(entry.get_ref(), place(entry), &comments, marks)
                    .map_err(|problem| BadValue::of(entry, problem))
            };
            let mut entries = file.entries.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
            tell_apart_by_title(&mut entries);
            Ok(Self { entries, comments })
        };
        read().map_err(|bad_value| bad_value.into_error(path, text))
    }

    /// For marking with no memory of earlier runs, where each bare number must be one of today's.
    pub fn check_tests(&self, marks: &Marks) -> Result<()> {
        let mut numbered = self.entries.iter().filter(|entry| entry.title.is_none());
        numbered.try_for_each(|entry| entry.check_test(marks))
    }

    /// The wordings that stand for the saved comment of this name, the mildest first. If all were
    /// withdrawn, whoever still has the comment keeps the last.
    pub fn wordings(&self, name: &str) -> Vec<&SavedComment> {
        let named = || self.comments.iter().filter(|saved| saved.name == name);
        let mut found: Vec<_> = named().filter(|saved| saved.withdrawn.is_none()).collect();
        if found.is_empty() {
            found.extend(named().next_back());
        }
        found.sort_by_key(|saved| (saved.deduct, &saved.text));
        found.dedup_by_key(|saved| (saved.deduct, &saved.text));
        found
    }
}

/// A key leaves the title out, so that one can be added to an entry. Entries that differ only in
/// it are about different tests, and may be about different work.
fn tell_apart_by_title(entries: &mut [Override]) {
    let mut titles = HashMap::new();
    for entry in entries.iter_mut().filter(|entry| entry.submission.is_none()) {
        if *titles.entry(entry.key.clone()).or_insert_with(|| entry.title.clone()) != entry.title {
            entry.key.clone_from(&entry.meaning);
        }
    }
}

fn check_title(file: &Written, title: &str) -> Result<(), BadValue> {
    let Some(own) = file.assignment.as_ref().filter(|own| own.get_ref() != title) else {
        return Ok(());
    };
    let problem = format!(
        "these decisions are about \"{own}\", not \"{title}\". If that is one assignment, correct \
         this line. If not, start the new one in a folder of its own, with `grader init`, or give \
         it its own file, as `overrides` under [submissions] in its course file"
    );
    Err(BadValue::of(own, problem))
}

fn saved_comment(entry: &CommentEntry, marks: &Marks) -> Result<SavedComment, String> {
    if entry.withdrawn.is_none() {
        entry.check(marks)?;
    }
    Ok(SavedComment {
        id: entry.id(),
        name: entry.name.clone(),
        text: text::printable_lines(entry.text.trim()),
        deduct: entry.deduct.unwrap_or_default(),
        signature: entry.signature(),
        withdrawn: entry.withdrawn.clone(),
    })
}

/// One that was withdrawn need not fit the marks any more.
fn checked(
    entry: &Entry,
    place: String,
    comments: &[SavedComment],
    marks: &Marks,
) -> Result<Override, String> {
    let student = entry.student.trim().to_string();
    let reason = text::printable_lines(entry.reason.as_deref().unwrap_or_default().trim());
    let change = if entry.withdrawn.is_none() {
        entry.check_but_for_its_test(marks)?
    } else {
        entry.change()?
    };
    match &change {
        _ if entry.fault.is_some() && student != EVERYONE => {
            return Err(format!("`fault` goes with student = \"{EVERYONE}\""));
        }
        Change::SavedComment { saved_comment: name, .. }
            if comments.iter().all(|saved| saved.name != *name) =>
        {
            return Err(format!("no [[comment]] has the name \"{name}\""));
        }
        _ => {}
    }
    let submission = entry.submission.as_deref().map(str::trim).filter(|work| !work.is_empty());
    if let Some((_, time)) = submission.and_then(|work| work.split_once('@')) {
        let problem = format!("\"{time}\" in `submission` is not a time like 2027-01-15T17:00:00Z");
        time.parse::<Timestamp>().map_err(|_| problem)?;
    }
    let title = entry.title.as_deref().map(text::printable);
    let hash =
        |parts: &[&str]| digest::name(&Vec::from_iter(parts.iter().map(|part| part.as_bytes())));
    let said = hash(&[&student, &serde_json::to_string(&change).unwrap_or_default(), &reason]);
    let [fault, test] = [&entry.fault, &title].map(|part| part.as_deref().unwrap_or_default());
    Ok(Override {
        id: entry.id(),
        meaning: hash(&[&said, fault, test]),
        key: submission.map_or(said.clone(), |work| hash(&[&said, work])),
        student,
        fault: entry.fault.clone(),
        change,
        reason,
        title,
        submission: submission.map(String::from),
        from: entry.from.clone(),
        restored: entry.restored.clone(),
        signature: entry.signature(),
        withdrawn: entry.withdrawn.clone(),
        place,
    })
}
