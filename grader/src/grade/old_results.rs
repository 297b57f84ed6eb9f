//! Results that an older grader wrote. It kept no copy of the work, so its marks and pages stay as
//! they are until the work is marked again.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::common::moment::Stamp;
use crate::common::{json_file, text};
use crate::evidence::Pair;
use crate::marking::Marked;
use crate::platforms::intake::{Platform, Student, Submission};
use crate::platforms::received::Received;
use crate::platforms::records::Timings;
use crate::reports::Results;

pub const FILE_NAME: &str = "results.json";

#[derive(Deserialize)]
struct OldResults {
    platform: Platform,
    submissions: Vec<Value>,
    similar: Vec<OldPair>,
}

/// A pair of similar submissions, which cannot be compared again.
#[derive(Serialize, Deserialize)]
pub struct OldPair {
    a: String,
    b: String,
    score: f64,
    review: bool,
    /// Those of the work that was compared. An earlier term's has none.
    #[serde(default)]
    fingerprints: [Option<String>; 2],
}

/// The students and the pairs of a `results.json`.
pub fn load(path: &Path) -> Result<(Received, Vec<OldPair>)> {
    let OldResults { platform, submissions, mut similar } =
        json_file::parse(&fs::read(path)?, Results::FORMAT)?;
    let (mut received, mut fingerprints) = (Received::default(), HashMap::new());
    for row in submissions {
        let Marked { id, people, handed_in, fingerprint, .. } = Marked::from_row(&row)?;
        let mut attempt = Submission::default();
        attempt.stamp =
            handed_in.and_then(|time| time.parse().ok()).map_or(Stamp::Unknown, Stamp::At);
        fingerprints.insert(id.clone(), fingerprint);
        received.add_old_row(Student { id, people, attempts: vec![attempt] }, platform, row);
    }
    for pair in &mut similar {
        pair.fingerprints = [&pair.a, &pair.b].map(|id| fingerprints.get(id).cloned());
    }
    Ok((received, similar))
}

/// The marks of those who have not been marked since, by id.
pub fn marks(received: &Received) -> Result<HashMap<String, Marked>> {
    received
        .old_rows()
        .map(|row| Marked::from_row(row).map(|marked| (marked.id.clone(), marked)))
        .collect()
}

/// The time that each of those had, with the work that had it.
pub fn timings(received: &Received) -> Result<Timings> {
    let mut timings = Timings::default();
    for Marked { id, handed_in, fingerprint, .. } in marks(received)?.into_values() {
        if let Some(moment) = handed_in.and_then(|time| time.parse().ok()) {
            timings.add(id, moment, fingerprint);
        }
    }
    Ok(timings)
}

/// Adds the `old` marks, and the pairs that they are in, to those of this run.
pub fn add(results: &mut Results, old: HashMap<String, Marked>, pairs: &[OldPair]) {
    if old.is_empty() {
        return;
    }
    let all = results.submissions.iter().chain(old.values());
    let fingerprints: HashMap<&String, &String> =
        all.map(|one| (&one.id, &one.fingerprint)).collect();
    for OldPair { a, b, score, review, fingerprints: compared } in pairs {
        let is_unchanged = [a, b].map(|id| fingerprints.get(id).copied())
            == compared.each_ref().map(Option::as_ref);
        if is_unchanged && (old.contains_key(a) || old.contains_key(b)) {
            let (a, b, score, review) = (a.clone(), b.clone(), *score, *review);
            results.similar.push(Pair { a, b, score, review, evidence: Vec::new(), sides: None });
        }
    }
    results.similar.sort_by(|one, other| other.score.total_cmp(&one.score));
    results.notices.push(format!(
        "An older grader marked {}, which it kept no copy of. Those marks stay as they were, \
         whatever the course file now says, and that work is not compared with new work. \
         To change that, mark the whole class once, with --fresh if anyone has left it.",
        text::count(old.len(), "submission")
    ));
    results.submissions.extend(old.into_values());
    results.submissions.sort_by(|one, other| one.id.cmp(&other.id));
}
