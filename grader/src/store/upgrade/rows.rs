//! The finished marks of `results.json`, which are all that 75e44eb kept.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::evidence::Lesson;
use crate::marking::{Concern, Marked, Review};
use crate::overrides::Change;

/// The submissions of a `results.json`.
pub fn all_in(bytes: &[u8]) -> Result<Vec<Marked>> {
    let file: Value = serde_json::from_slice(bytes)?;
    file["submissions"].as_array().context("it has no submissions")?.iter().map(read).collect()
}

pub fn read(row: &Value) -> Result<Marked> {
    let (mut row, blank) = (row.clone(), serde_json::to_value(Lesson::default())?);
    // Feedback has gained parts since the first release.
    let tests = row.get_mut("tests").and_then(Value::as_array_mut);
    for test in tests.into_iter().flatten().filter_map(Value::as_object_mut) {
        for (key, value) in blank.as_object().into_iter().flatten() {
            test.entry(key).or_insert_with(|| value.clone());
        }
    }
    Marked::deserialize(row).context("one of its submissions cannot be read")
}

/// Makes a finished mark what it was before any override, so that overrides apply to it anew.
pub fn undo_decisions(marked: &mut Marked) {
    for applied in std::mem::take(&mut marked.overrides) {
        if let Change::Test { test: number, .. } = applied.change {
            for test in marked.tests.iter_mut().filter(|test| test.number == number) {
                test.marks = if test.passed { test.max } else { Default::default() };
            }
        }
    }
    marked.style.marks = marked.style.areas.iter().map(|area| area.marks).sum();
    marked.style.marks = marked.style.marks.normalize();
    marked.penalties.append(&mut marked.waived);
    (marked.criteria, marked.deductions, marked.comments) = Default::default();
    (marked.cap, marked.set_total, marked.feedback_page) = Default::default();

    use Concern::{Conflict, LateToZero, StaleOverride, Unmarked, UnusedOverride};
    marked.review.append(&mut marked.closed);
    for item in std::mem::take(&mut marked.review) {
        match item.kind {
            Conflict | LateToZero | StaleOverride | Unmarked | UnusedOverride => {}
            kind if item.key.is_empty() => marked.flag(kind, item.message),
            kind => marked.review.push(Review { holds: item.holds || kind.always_holds(), ..item }),
        }
    }
}

/// An overrides file with the decisions that the marks show, if they show any. It is the spare
/// copy, for a folder that does not say where the real one is.
pub fn as_overrides(marks: &[Marked]) -> Result<Option<String>> {
    let mut entries = Vec::new();
    for marked in marks {
        for applied in &marked.overrides {
            let mut entry = serde_json::to_value(&applied.change)?;
            (entry["student"], entry["reason"]) = (json!(marked.id), json!(applied.reason));
            entries.push(entry);
        }
    }
    let file = (!entries.is_empty()).then(|| json!({"format": 1, "override": entries}));
    Ok(file.map(|file| toml::to_string(&file)).transpose()?)
}
