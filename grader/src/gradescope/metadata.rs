//! `submission_metadata.json`: who handed in, and when. Any part of it may be missing or null.

use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::Value;

use super::attempts::{Earlier, Previous};
use crate::common::files;
use crate::common::moment::Stamp;
use crate::platforms::intake::Person;

pub struct Metadata {
    /// As in the export of all submissions.
    pub id: String,
    pub people: Vec<Person>,
    pub stamp: Stamp,
    pub due: Option<Timestamp>,
    /// The latest date that was given on Gradescope to any of these students alone.
    pub extension: Option<Timestamp>,
    pub previous: Previous,
}

pub fn load(path: &Path) -> Result<Metadata> {
    let text = files::read_text(path, 64)?;
    let all: Value =
        serde_json::from_str(&text).with_context(|| format!("{} is not JSON", path.display()))?;
    Ok(read(&all))
}

pub fn read(all: &Value) -> Metadata {
    let users = all["users"].as_array().map_or(&[][..], Vec::as_slice);
    let person = |user: &Value| Person {
        name: text(&user["name"]),
        email: text(&user["email"]),
        student_id: text(&user["sid"]),
        ..Person::default()
    };
    let due = time(&all["assignment"]["due_date"]);
    let own_dates = users.iter().filter_map(|user| time(&user["assignment"]["due_date"]));
    Metadata {
        id: format!("submission_{}", text(&all["id"])),
        people: users.iter().map(person).collect(),
        // Never the clock: a submission may be run again long after.
        stamp: time(&all["created_at"]).map_or(Stamp::Unknown, Stamp::At),
        extension: own_dates.max().filter(|&own| due.is_none_or(|due| own > due)),
        due,
        previous: previous(all),
    }
}

/// When an attempt is run again, later ones may be listed too.
fn previous(all: &Value) -> Previous {
    let when = |entry: &Value| time(&entry["submission_time"]);
    let now = time(&all["created_at"]);
    let listed = all["previous_submissions"].as_array().into_iter().flatten();
    let mut listed: Vec<&Value> =
        listed.filter(|entry| now.is_none() || when(entry) < now).collect();
    listed.sort_by_key(|entry| when(entry));
    let earlier = |entry: &&Value| {
        let score = [&entry["score"], &entry["results"]["score"]];
        let score = score.into_iter().find_map(|score| text(score).parse().ok());
        Earlier { time: when(entry), score: score.filter(|_| entry["autograder_error"] != true) }
    };
    let ours = listed.last().map_or(&Value::Null, |newest| &newest["results"]["extra_data"]);
    Previous {
        attempts: listed.iter().map(earlier).collect(),
        is_held: ours["provisional"] == true || ours["status"] == "grader-error",
        terms: ours["terms"].as_str().map(String::from),
        seen: serde_json::from_value(ours["seen"].clone()).unwrap_or_default(),
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}
