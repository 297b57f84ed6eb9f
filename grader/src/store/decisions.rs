//! The overrides file and its spare copy. While the file is missing, or a new one lacks all that it
//! had, the copy stands in, and the first command that writes puts the decisions back.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::folder::Folder;
use super::kept::Kept;
use super::layout::{DECISIONS_LOCK, KNOWN_IDS, SEEN, SPARE};
use super::snapshot::Snapshot;
use super::writer::Store;
use crate::common::{files, terminal, text};
use crate::course::{Marks, OVERRIDES};
use crate::overrides::{Document, Overrides};
use crate::reports::Results;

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
    change: impl FnOnce(&mut Document) -> Result<()>,
) -> Result<Edited> {
    let _lock = files::lock(&snapshot.folder.path.join(DECISIONS_LOCK), "saving a decision")?;
    let (path, title) = (&snapshot.overrides_file.path, &snapshot.results.title);
    let mut document = open_whole(snapshot)?;
    change(&mut document)?;
    let overrides = Overrides::parse(path, &document.text(), title, &snapshot.scheme)?;
    let results = snapshot.decide(&overrides)?;
    if document.is_changed() {
        document.save()?;
    }
    Ok(Edited { document, overrides, results })
}

/// Gives the overrides file back what it has lost by being deleted.
pub(super) fn put_back(snapshot: &Snapshot) -> Result<()> {
    if !snapshot
        .folder
        .has_lost_decisions(&snapshot.overrides_file.path, &snapshot.results.title)?
    {
        return Ok(());
    }
    let _lock = files::lock(&snapshot.folder.path.join(DECISIONS_LOCK), "saving a decision")?;
    open_whole(snapshot).map(drop)
}

/// Opens the file, once that has been done. The caller holds the lock.
fn open_whole(snapshot: &Snapshot) -> Result<Document> {
    put_back_file(snapshot)?;
    let (path, title) = (&snapshot.overrides_file.path, &snapshot.results.title);
    let mut document = Document::open(path, title)?;
    let count = snapshot.folder.take_back(&mut document, path, title)?;
    if count == 0 {
        return Ok(document);
    }
    document.save()?;
    terminal::warn(&format!(
        "{} had none of its earlier decisions, so {count} are put back at its end. Delete there any \
         that you do not want.",
        path.display()
    ));
    Document::open(path, title)
}

/// Makes a missing overrides file from the spare copy. A copy of the folder always gets a file,
/// by which it stays a copy.
fn put_back_file(snapshot: &Snapshot) -> Result<()> {
    let Snapshot { folder, overrides_file: file, .. } = snapshot;
    if file.path.exists() {
        return Ok(());
    }
    match folder.read(SPARE)? {
        Some(spare) => {
            files::create_new(&file.path, spare)?;
            if !file.is_copy {
                terminal::warn(&format!(
                    "{} was missing, and is put back as it last was. To do without its decisions, \
                     delete it and give `grader grade` --forget overrides.",
                    file.path.display()
                ));
            }
        }
        None if file.is_copy => Document::open(&file.path, &snapshot.results.title)?.save()?,
        None => {}
    }
    Ok(())
}

impl Folder {
    /// The decisions of this folder, whose file is `path`.
    pub fn overrides(&self, path: &Path, title: &str, scheme: &Marks) -> Result<Overrides> {
        if path.exists() {
            let (own, known) = (Overrides::load(Some(path), title, scheme)?, self.known_ids()?);
            if !own.entries.iter().any(|entry| known.contains(&entry.id)) {
                let mut document = Document::open(path, title)?;
                if self.take_back(&mut document, path, title)? > 0 {
                    return Overrides::parse(path, &document.text(), title, scheme);
                }
            }
            return Ok(own);
        }
        let Some(spare) = self.read(SPARE)? else { return Ok(Overrides::default()) };
        Overrides::parse(&self.path.join(SPARE), &text::decode_lines(&spare), title, scheme)
    }

    /// Whether the overrides file was deleted, be there a new one in its place or not.
    pub fn has_lost_decisions(&self, path: &Path, title: &str) -> Result<bool> {
        Ok(!path.exists() || self.take_back(&mut Document::open(path, title)?, path, title)? > 0)
    }

    /// If `document` is a new file in the place of the last run's, adds the decisions of that.
    /// Returns how many.
    fn take_back(&self, document: &mut Document, path: &Path, title: &str) -> Result<usize> {
        let spare = self.path.join(SPARE);
        if !spare.exists() || !document.is_all_new(&self.known_ids()?) {
            return Ok(0);
        }
        let last = self.inputs().ok().and_then(|inputs| inputs.location);
        match last.is_some_and(|last| last.overrides_file(&self.path).path == path) {
            true => document.take_back(Document::open(&spare, title)?),
            false => Ok(0),
        }
    }

    /// The entries that a merge must not bring back.
    pub fn known_ids(&self) -> Result<HashSet<String>> {
        let ids = self.read(KNOWN_IDS)?.unwrap_or_default();
        Ok(String::from_utf8_lossy(&ids).lines().map(String::from).collect())
    }
}

impl Store {
    /// Learns which work and tests the entries of a marker's copy were written for, before a merge.
    pub fn learn_from(&self, copy: &Snapshot, overrides: &Overrides) -> Result<()> {
        let (mut own, mut theirs) = (self.folder.seen()?, copy.folder.seen()?);
        copy.results.clone().apply(overrides, &copy.scheme, &mut theirs)?;
        own.learn_from(&theirs);
        self.write(SEEN, serde_json::to_vec(&own)?)
    }

    /// Lets the folder do without the decisions that it had. They are kept aside.
    pub fn forget_decisions(&self) -> Result<()> {
        if let Some(spare) = self.folder.read(SPARE)? {
            self.keep_aside(&spare)?;
            let path = self.folder.path.join(SPARE);
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        self.write(KNOWN_IDS, "")
    }

    /// Brings the spare copy up to date with `overrides`, which are what the file now has.
    pub(super) fn keep_spare(&self, snapshot: &Snapshot, overrides: &Overrides) -> Result<()> {
        let Ok(bytes) = fs::read(&snapshot.overrides_file.path) else { return Ok(()) };
        let ids: HashSet<&String> = overrides.entries.iter().map(|entry| &entry.id).collect();
        let mut known = self.folder.known_ids()?;
        // A file that has none of the decisions that it had was emptied, or is another file.
        if !known.is_empty() && !known.iter().any(|id| ids.contains(id)) {
            let replaced = self.folder.read(SPARE)?.filter(|spare| *spare != bytes);
            replaced.map(|spare| self.keep_aside(&spare)).transpose()?;
        }
        known.extend(ids.into_iter().cloned());
        let mut known = Vec::from_iter(known);
        known.sort_unstable();
        self.write(SPARE, bytes)?;
        self.write(KNOWN_IDS, known.join("\n"))
    }

    fn keep_aside(&self, spare: &[u8]) -> Result<()> {
        let kept = Kept::new(&self.folder.path).keep(OVERRIDES, spare)?;
        terminal::note(&format!(
            "The earlier decisions no longer apply, and are kept as {}.",
            kept.display()
        ));
        Ok(())
    }
}
