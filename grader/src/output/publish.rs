//! Writes the pages, the gradebooks and the results, as the overrides now have them.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;

use super::snapshot::Snapshot;
use super::{import_file, location};
use crate::marking::Seen;
use crate::reports::history::{Changes, MarkHistory};
use crate::reports::{self, Results};

/// The marks that were written, and what to tell the instructor about the files.
pub struct Published {
    pub results: Results,
    pub lines: Vec<String>,
    /// The marks that differ from those that were last written.
    pub changes: Changes,
}

/// The caller holds the folder's lock.
pub fn publish(
    snapshot: &Snapshot,
    overrides: &Path,
    mut seen: Seen,
    out: &Path,
) -> Result<Published> {
    let decisions = snapshot.read_overrides(overrides)?;
    let mut results = snapshot.decide(&decisions, &mut seen)?;
    let mut marks = MarkHistory::load_or_set_aside(out)?;
    let changes =
        marks.add(&results.submissions, &decisions, &snapshot.conditions, Timestamp::now());
    super::seen::save(&seen, out)?;
    super::decisions::note_ids(&decisions, overrides, out)?;
    location::keep_copy(overrides, out)?;
    let mut lines = Vec::new();
    match &snapshot.gradebook {
        Some(gradebook) => lines.push(import_file::write(gradebook, &mut results, out)?),
        None => import_file::remove_others(out, ""),
    }
    reports::write_all(&mut results, out)?;
    // If the files cannot be written, the next run still has these changes to tell of.
    marks.save(out)?;
    lines.extend(reports::returns::describe(&results, out));
    Ok(Published { results, lines, changes })
}
