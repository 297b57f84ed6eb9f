//! The gradebook export with the marks in it, in the output folder.

use std::collections::HashMap;

use anyhow::Result;

use super::outputs::Outputs;
use crate::common::text;
use crate::marking::{Concern, Marked, Review};
use crate::platforms::records::{Gradebook, ImportFile};
use crate::reports::Results;
use crate::reports::returns::{self, CHANGED, Changed, Imported};

const PLATFORMS: [&str; 4] = ["canvas", "moodle", "brightspace", "blackboard"];

/// Flags those whose marks the gradebook has no place for, whatever the marks are.
pub fn check(gradebook: &Gradebook, results: &mut Results) {
    let filled = fill(gradebook, results);
    let left_out: HashMap<_, _> = filled.left_out.iter().rev().map(|it| (&it.id, it)).collect();
    for marked in &mut results.submissions {
        let Some(found) = left_out.get(&marked.id) else { continue };
        let is_known = |review: &Review| {
            review.message == found.why || (review.kind == Concern::Identity && !found.is_exempt)
        };
        if !marked.review.iter().any(is_known) {
            let concern = if found.is_exempt { Concern::Exempt } else { Concern::Gradebook };
            marked.flag(concern, &found.why);
        }
    }
    results.notices.extend(gradebook.notices(results.max).iter().map(|it| text::printable(it)));
}

fn fill(gradebook: &Gradebook, results: &Results) -> ImportFile {
    let totals: Vec<_> = results.submissions.iter().map(Marked::final_total).collect();
    let comment = |index: usize| returns::comment(&results.title, &results.submissions[index]);
    gradebook.fill(&results.students(), &totals, results.max, comment)
}

/// Writes the import file, and returns a line about it.
pub fn write(gradebook: &Gradebook, results: &mut Results, outputs: &Outputs) -> Result<String> {
    let filled = fill(gradebook, results);
    let path = outputs.folder().join(&filled.file_name);
    outputs.write(&filled.file_name, &filled.bytes)?;
    let rows = format!("{} of {} filled", filled.filled, text::count(filled.listed, "row"));
    let waiting = results.submissions.iter().filter(|marked| marked.provisional).count();
    if waiting > 0 {
        let waiting = text::count(waiting, "mark");
        return Ok(format!("{} is not complete: {rows}, and {waiting} not final.", path.display()));
    } else if filled.filled == 0 {
        let advice =
            "Is the gradebook this class's? A roster with a Submission column settles who is who.";
        results.notices.insert(0, format!("No row of the gradebook got a mark. {advice}"));
        return Ok(format!("Do not upload {}: {rows}.", path.display()));
    }
    Ok(format!("Upload {}: {rows}, under {}.", path.display(), gradebook.filled_headings()))
}

pub fn imported<'a>(gradebook: &'a Gradebook, results: &Results) -> Imported<'a> {
    let totals: Vec<_> = results.submissions.iter().map(Marked::final_total).collect();
    let filled = gradebook.fill(&results.students(), &totals, results.max, |_| String::new());
    Imported { heading: gradebook.heading(), rows: filled.rows }
}

/// Like [`write`], with only the rows that are due.
pub fn write_changed(
    gradebook: &Gradebook,
    changed: &Changed,
    outputs: &Outputs,
) -> Result<String> {
    let Changed { results, due } = changed;
    let total = |marked: &Marked| marked.final_total().filter(|_| due.import.contains(&marked.id));
    let totals: Vec<_> = results.submissions.iter().map(total).collect();
    let comment = |index: usize| returns::comment(&results.title, &results.submissions[index]);
    let filled = gradebook.fill_only(&results.students(), &totals, results.max, comment);
    let name = format!("{CHANGED}{}", filled.file_name);
    outputs.write(&name, &filled.bytes)?;
    let (path, rows) = (outputs.folder().join(name), text::count(filled.filled, "row"));
    Ok(format!("Upload {}: {rows}, under {}.", path.display(), gradebook.filled_headings()))
}

/// What an import file may be called.
pub fn names() -> impl Iterator<Item = String> {
    let names =
        |platform| ["csv", "tsv", "txt", "xls"].map(|ending| format!("{platform}-import.{ending}"));
    PLATFORMS.into_iter().flat_map(names)
}
