//! Writes the pages, the gradebooks and the results, as the overrides now have them.

use std::path::Path;

use anyhow::Result;

use super::snapshot::Snapshot;
use super::{import_file, location};
use crate::platforms::records::History;
use crate::reports::{self, Results};

/// The marks that were written, and what to tell the instructor about the files.
pub struct Published {
    pub results: Results,
    pub lines: Vec<String>,
}

/// The caller holds the folder's lock.
pub fn publish(
    snapshot: &Snapshot,
    overrides: &Path,
    mut history: History,
    out: &Path,
) -> Result<Published> {
    let mut results = snapshot.decide(&snapshot.read_overrides(overrides)?, &mut history)?;
    history
        .save(out, results.submissions.iter().map(|marked| (&marked.id, &marked.fingerprint)))?;
    location::keep_copy(overrides, out)?;
    let mut lines = Vec::new();
    match &snapshot.gradebook {
        Some(gradebook) => lines.push(import_file::write(gradebook, &mut results, out)?),
        None => import_file::remove_others(out, ""),
    }
    reports::write_all(&mut results, out)?;
    lines.extend(reports::returns::describe(&results, out));
    Ok(Published { results, lines })
}
