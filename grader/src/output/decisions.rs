//! The one way in which a program changes the overrides file.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::snapshot::Snapshot;
use crate::common::files;
use crate::overrides::{Document, Overrides};
use crate::reports::Results;

/// The id of every entry that the overrides file has ever had, one on each line.
const KNOWN_IDS: &str = ".overrides-known";

/// An overrides file that has been changed and saved, and the marks that follow from it.
pub struct Edited {
    pub document: Document,
    pub overrides: Overrides,
    pub results: Results,
}

/// Makes `change` to the file as it is now. Nothing is saved unless `grade` would accept the whole.
/// It does not wait for a `grade` that is running, which only reads the file.
pub fn edit(
    snapshot: &Snapshot,
    path: &Path,
    out: &Path,
    change: impl FnOnce(&mut Document) -> Result<()>,
) -> Result<Edited> {
    let _lock = files::lock(&out.join(".decisions.lock"), "saving a decision")?;
    let title = &snapshot.results.title;
    let mut document = Document::open(path, title)?;
    change(&mut document)?;
    let overrides = Overrides::parse(path, &document.text(), title, &snapshot.scheme)?;
    let results = snapshot.decide(&overrides, &mut super::load_seen(out)?)?;
    if document.is_changed() {
        document.save()?;
    }
    Ok(Edited { document, overrides, results })
}

/// Those that a merge must not bring back. If the whole file is lost, a merge may bring back all.
pub fn known_ids(overrides: &Path, out: &Path) -> HashSet<String> {
    let text = fs::read_to_string(out.join(KNOWN_IDS)).ok().filter(|_| overrides.exists());
    text.unwrap_or_default().lines().map(String::from).collect()
}

pub(super) fn note_ids(overrides: &Overrides, path: &Path, out: &Path) -> Result<()> {
    let mut ids = Vec::from_iter(known_ids(path, out));
    ids.extend(overrides.entries.iter().map(|entry| entry.id.clone()));
    ids.sort_unstable();
    ids.dedup();
    files::refresh(&out.join(KNOWN_IDS), ids.join("\n"))
}
