//! Marks as any release has stored them in `results.json`.

use anyhow::{Context, Result};
use serde_json::Value;

use super::marked::Marked;
use crate::evidence::Lesson;

impl Marked {
    /// Reads one of the file's `submissions`.
    pub fn from_row(row: &Value) -> Result<Self> {
        let (mut row, blank) = (row.clone(), serde_json::to_value(Lesson::default())?);
        // Feedback has gained parts since the first release.
        let tests = row.get_mut("tests").and_then(Value::as_array_mut);
        for test in tests.into_iter().flatten().filter_map(Value::as_object_mut) {
            for (key, value) in blank.as_object().into_iter().flatten() {
                test.entry(key).or_insert_with(|| value.clone());
            }
        }
        serde_json::from_value(row).context("one of its submissions cannot be read")
    }
}
