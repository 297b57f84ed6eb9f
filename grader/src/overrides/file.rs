//! Reads an overrides file, and checks each entry against what the work is worth.

use std::path::Path;

use anyhow::Result;
use rust_decimal::Decimal;
use serde::Deserialize;
use toml::Spanned;

use super::change::{Change, Subject};
use super::entry::{CommentEntry, Entry, Signature, Signed};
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
    /// A submission's id, any id or name of one of its authors, or [`EVERYONE`].
    pub student: String,
    pub fault: Option<String>,
    pub change: Change,
    pub reason: String,
    /// The fingerprint of the work that it was meant for, or the start of it.
    pub submission: Option<String>,
    pub signature: Signature,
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
    /// The same for as long as the entry says the same.
    pub fn key(&self) -> String {
        let change = serde_json::to_string(&self.change).unwrap_or_default();
        digest::name(&[self.student.as_bytes(), change.as_bytes(), self.reason.as_bytes()])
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
        let text = text::decode_lines(&files::read_limited(path, MOST_MEGABYTES)?);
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
            Ok(Self {
                entries: file.entries.iter().map(entry).collect::<Result<_, _>>()?,
                comments,
            })
        };
        read().map_err(|bad_value| bad_value.into_error(path, text))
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

fn check_title(file: &Written, title: &str) -> Result<(), BadValue> {
    let Some(own) = file.assignment.as_ref().filter(|own| own.get_ref() != title) else {
        return Ok(());
    };
    let problem = format!(
        "these decisions are about \"{own}\", not \"{title}\". If that is one assignment, correct \
         this line. If not, give each its own file, as `overrides` under [submissions] in its \
         course file"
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
    let change = if entry.withdrawn.is_none() { entry.check(marks)? } else { entry.change()? };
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
    Ok(Override {
        id: entry.id(),
        student,
        fault: entry.fault.clone(),
        change,
        reason,
        submission: entry.submission.clone(),
        signature: entry.signature(),
        withdrawn: entry.withdrawn.clone(),
        place,
    })
}
