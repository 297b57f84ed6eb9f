//! The record of what has been sent, and the files for those whose marks have changed since.

use std::fs;

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::folder::Folder;
use super::import_file;
use super::kept::Kept;
use super::layout::{EDITIONS, FEEDBACK};
use super::outputs::Outputs;
use super::snapshot::Snapshot;
use super::writer::Store;
use crate::common::{interrupt, parallel};
use crate::marking::Marked;
use crate::reports::returns::{CHANGED, Changed, Due, Editions};
use crate::reports::{Results, folder};

impl Store {
    /// Without its record nobody is known to have been sent anything, so nobody is missed.
    pub fn editions(&self) -> Result<Editions> {
        let Some(bytes) = self.folder.read(EDITIONS)? else { return Ok(Editions::default()) };
        serde_json::from_slice(&bytes).or_else(|damage| {
            let why = format!("is damaged ({damage}), so the whole class counts as not yet sent");
            Kept::new(&self.folder.path).tell(EDITIONS, &bytes, &why)?;
            self.save_editions(&Editions::default())?;
            Ok(Editions::default())
        })
    }

    /// Takes the instructor's word that the files with this number were sent, or were not.
    pub fn set_sent(&self, number: usize, is_sent: bool) -> Result<()> {
        let (mut editions, out) = (self.editions()?, self.folder.path.display());
        editions.set_sent(number, is_sent).with_context(|| {
            format!("nothing was noted, and `grader sent {out}` lists the numbers")
        })?;
        self.save_editions(&editions)
    }

    /// It is noted before any file has it, so that no kill leaves new files under an old number.
    pub(super) fn note_due(&self, snapshot: &Snapshot, results: &Results) -> Result<Due> {
        let mut editions = self.editions()?;
        let imported = snapshot.gradebook.as_ref().map(|book| import_file::imported(book, results));
        let due = Due::of(
            results,
            imported.as_ref(),
            &snapshot.conditions,
            &mut editions,
            Timestamp::now(),
        );
        self.save_editions(&editions)?;
        Ok(due)
    }

    fn save_editions(&self, editions: &Editions) -> Result<()> {
        self.write(EDITIONS, serde_json::to_vec(editions)?)
    }
}

/// Writes the files of `changed/`, and returns lines about them.
pub fn write(snapshot: &Snapshot, changed: &Changed, outputs: &Outputs) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    if let Some(gradebook) = snapshot.gradebook.as_ref().filter(|_| !changed.due.import.is_empty())
    {
        lines.push(import_file::write_changed(gradebook, changed, outputs)?);
    }
    if let Some((name, bytes)) = changed.file()? {
        outputs.write(&name, &bytes)?;
    }
    let write_pages = |marked: &&Marked| {
        interrupt::check()?;
        let pages =
            folder::page_names(marked).into_iter().zip(folder::pages(&changed.results, marked)?);
        pages.into_iter().try_for_each(|(name, page)| outputs.write(&name, page.as_bytes()))
    };
    parallel::map(&changed.submissions(), write_pages).into_iter().collect::<Result<()>>()?;
    lines.extend(changed.describe(outputs.folder()));
    Ok(lines)
}

/// With nothing to send, there is no `changed/`.
pub fn remove_if_empty(folder: &Folder) {
    let changed = folder.path.join(CHANGED);
    let _ = (fs::remove_dir(changed.join(FEEDBACK)), fs::remove_dir(changed));
}
