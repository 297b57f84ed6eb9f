//! The instructor's last word: marks set, and penalties waived, each with a reason.

use std::path::Path;

use anyhow::Result;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::common::toml_file::{self, BadValue};
use crate::common::{digest, files, number, text};
use crate::course::{Marks, Penalty};

/// The version of the overrides file that this grader reads.
const FORMAT: u32 = 1;
/// Room for tens of thousands of entries. A larger file was named by mistake.
const MOST_MEGABYTES: u64 = 8;

/// What an override does. Its JSON is part of [`Override::key`], so its fields keep their names.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Change {
    Test { test: usize, marks: Decimal },
    Style { style: Decimal },
    Waive { waive: Penalty },
}

/// One checked `[[override]]`.
#[derive(Debug, Clone)]
pub struct Override {
    /// A submission's id, or any id or name of one of its authors.
    pub student: String,
    pub change: Change,
    pub reason: String,
    /// The fingerprint of the work that it was meant for, or the start of it.
    pub submission: Option<String>,
    /// "overrides.toml, line 3".
    pub place: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OverridesFile {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default, rename = "override")]
    entries: Vec<Spanned<Entry>>,
}

/// An `[[override]]` as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    student: String,
    test: Option<usize>,
    #[serde(default, deserialize_with = "number::optional_marks")]
    marks: Option<Decimal>,
    #[serde(default, deserialize_with = "number::optional_marks")]
    style: Option<Decimal>,
    waive: Option<Penalty>,
    reason: String,
    submission: Option<String>,
}

impl Change {
    /// Two changes to one thing cannot both hold.
    pub fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Test { test, .. }, Self::Test { test: other, .. }) => test == other,
            (Self::Style { .. }, Self::Style { .. }) => true,
            _ => false,
        }
    }
}

impl Override {
    /// The same for as long as the entry says the same.
    pub fn key(&self) -> String {
        let change = serde_json::to_string(&self.change).unwrap_or_default();
        digest::name(&[self.student.as_bytes(), change.as_bytes(), self.reason.as_bytes()])
    }
}

/// Reads an overrides file, and checks each entry against what the work is worth.
pub fn load(path: &Path, marks: &Marks) -> Result<Vec<Override>> {
    let text = text::decode_lines(&files::read_limited(path, MOST_MEGABYTES)?);
    let read = || -> Result<Vec<Override>, BadValue> {
        let file: OverridesFile = toml_file::parse(&text, FORMAT)?;
        let check = |entry: &Spanned<Entry>| {
            let Entry { student, reason, submission, .. } = entry.get_ref();
            Ok(Override {
                change: change(entry.get_ref(), marks)
                    .map_err(|problem| BadValue::of(entry, problem))?,
                student: student.trim().to_string(),
                reason: text::printable_lines(reason.trim()),
                submission: submission.clone(),
                place: format!(
                    "{}, line {}",
                    path.file_name().unwrap_or_default().display(),
                    text::line_of(&text, entry.span().start)
                ),
            })
        };
        file.entries.iter().map(check).collect()
    };
    read().map_err(|bad_value| bad_value.into_error(path, &text))
}

fn change(entry: &Entry, scheme: &Marks) -> Result<Change, String> {
    let within = |marks: Decimal, most: Decimal| {
        (marks <= most)
            .then_some(marks)
            .ok_or(format!("{marks} is more than the {most} that this is worth"))
    };
    if entry.reason.trim().is_empty() {
        return Err("an override needs a reason, which the student will see".to_string());
    }
    let tests = scheme.tests.len();
    match (entry.test, entry.marks, entry.style, entry.waive) {
        (Some(test), Some(marks), None, None) if (1..=tests).contains(&test) => {
            Ok(Change::Test { test, marks: within(marks, scheme.tests[test - 1])? })
        }
        (Some(test), Some(_), None, None) => {
            Err(format!("there is no test {test}: they are 1 to {tests}"))
        }
        (None, None, Some(style), None) => {
            Ok(Change::Style { style: within(style, scheme.for_style())? })
        }
        (None, None, None, Some(waive)) => Ok(Change::Waive { waive }),
        _ => Err(
            "an override has `test` with `marks`, or `style`, or `waive`: just one of the three"
                .to_string(),
        ),
    }
}
