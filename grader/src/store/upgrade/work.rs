//! What an old folder had received: from `inputs.json`, or else as far as `results.json` says.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::rows;
use crate::common::moment::Stamp;
use crate::course::AssignmentIdentity;
use crate::marking::Marked;
use crate::platforms::intake::{Platform, Student, Submission};
use crate::store::inputs::Inputs;
use crate::store::without_work::ComparedPair;

pub fn from_inputs(bytes: &[u8]) -> Result<Inputs> {
    let mut file: Value = serde_json::from_slice(bytes)?;
    let received = file.get_mut("received").and_then(Value::as_object_mut);
    let mut finished = Vec::new();
    for work in received.context("it has no students")?.values_mut() {
        let row = work.get("old_row").filter(|row| !row.is_null()).map(rows::read).transpose()?;
        let mut versions = Vec::new();
        for version in work["versions"].as_array().context("a student has no work")? {
            // The attempts that a download has lost are now a version before it.
            if version["displaced"].as_array().is_some_and(|attempts| !attempts.is_empty()) {
                let mut earlier = version.clone();
                (earlier["attempts"], earlier["is_whole"]) =
                    (version["displaced"].clone(), json!(true));
                versions.push(earlier);
            }
            versions.push(version.clone());
        }
        let first =
            versions.first_mut().and_then(Value::as_object_mut).context("a student has no work")?;
        first.insert("is_whole".into(), json!(true));
        first.insert("known_only_as".into(), json!(row.as_ref().map(|row| &row.fingerprint)));
        *work = json!({ "versions": versions });
        finished.extend(row);
    }
    let mut inputs = Inputs::deserialize(&file)?;
    inputs.without_work.pairs = Vec::deserialize(&file["old_pairs"])?;
    finished.into_iter().for_each(|marked| keep(&mut inputs, marked));
    Ok(inputs)
}

pub fn from_results(bytes: &[u8]) -> Result<Inputs> {
    #[derive(Deserialize)]
    struct Results {
        title: String,
        platform: Platform,
        similar: Vec<ComparedPair>,
    }
    let Results { title, platform, mut similar } = serde_json::from_slice(bytes)?;
    let marks = rows::all_in(bytes)?;
    let mut inputs = Inputs::default();
    inputs.assignment = marks.first().map(|marked| {
        let tests = marked.tests.iter().map(|test| test.title.clone()).collect();
        AssignmentIdentity { title, tests, ..AssignmentIdentity::default() }
    });
    for marked in marks {
        let Marked { id, people, handed_in, fingerprint, .. } = marked.clone();
        let moment = handed_in.and_then(|time| time.parse().ok());
        if let Some(moment) = moment {
            inputs.timings.add(id.clone(), moment, fingerprint.clone());
        }
        let mut attempt = Submission::default();
        attempt.stamp = moment.map_or(Stamp::Unknown, Stamp::At);
        inputs.received.add_without_work(
            Student { id, people, attempts: vec![attempt] },
            platform,
            fingerprint,
        );
        keep(&mut inputs, marked);
    }
    let marks = &inputs.without_work.marks;
    for ComparedPair { pair, fingerprints } in &mut similar {
        *fingerprints = [&pair.a, &pair.b].map(|id| Some(marks.get(id)?.fingerprint.clone()));
    }
    inputs.without_work.pairs = similar;
    Ok(inputs)
}

fn keep(inputs: &mut Inputs, mut marked: Marked) {
    rows::undo_decisions(&mut marked);
    inputs.without_work.marks.insert(marked.id.clone(), marked);
}
