//! The published files of an output folder. One that someone has edited is kept aside before it is
//! written again or removed.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::kept::Kept;
use super::layout::{FEEDBACK, PUBLISHED};
use super::writer::Store;
use crate::common::{digest, files, terminal, text};
use crate::reports::returns::CHANGED;

/// Hashes, by paths in the folder. An empty one is not known, and matches nothing.
pub type Hashes = BTreeMap<String, String>;

/// One round of publishing. Any thread may write through it.
pub struct Outputs<'a> {
    store: &'a Store,
    kept: Kept,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    hashes: Hashes,
    /// Those of this round, in lower case: a file system may ignore case.
    current: HashSet<String>,
    edited: Vec<String>,
}

impl<'a> Outputs<'a> {
    /// `coming` are noted at once, so that none is left behind if this run is killed.
    pub fn begin(store: &'a Store, coming: impl IntoIterator<Item = String>) -> Result<Self> {
        // Without its record, every file that changes is kept aside.
        let record = store.folder.read(PUBLISHED)?.unwrap_or_default();
        let mut hashes: Hashes = serde_json::from_slice(&record).unwrap_or_default();
        hashes.retain(|name, _| is_within_the_folder(name));
        coming.into_iter().for_each(|name| _ = hashes.entry(name).or_default());
        store.write(PUBLISHED, serde_json::to_vec(&hashes)?)?;
        let state = Mutex::new(State { hashes, ..State::default() });
        Ok(Self { store, kept: Kept::new(&store.folder.path), state })
    }

    pub fn folder(&self) -> &Path {
        &self.store.folder.path
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.folder().join(name);
        let old = self.read(name)?;
        if old.as_deref() != Some(contents) {
            old.map(|old| self.keep_if_edited(name, &old)).transpose()?;
            // There are many pages, and any run makes them again.
            if name.trim_start_matches(CHANGED).starts_with(FEEDBACK) {
                files::refresh(&path, contents)?;
            } else {
                files::replace(&path, contents)?;
            }
        }
        let hash = digest::name(&[contents]);
        self.state().hashes.insert(name.to_string(), hash);
        self.leave(name);
        Ok(())
    }

    /// Counts a file as this round's, just as it is.
    pub fn leave(&self, name: &str) {
        self.state().current.insert(name.to_lowercase());
    }

    /// Removes the `unwanted` files that this round has not written, and returns their names.
    pub fn remove_outdated(&self, unwanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        let outdated: Vec<String> = {
            let State { hashes, current, .. } = &*self.state();
            let names = hashes.keys().filter(|name| !current.contains(&name.to_lowercase()));
            names.filter(|name| unwanted(name)).cloned().collect()
        };
        let mut removed = Vec::new();
        for name in outdated {
            if let Some(old) = self.read(&name)? {
                self.keep_if_edited(&name, &old)?;
                let path = self.folder().join(&name);
                fs::remove_file(&path).with_context(|| {
                    format!("cannot remove {}, which is out of date", path.display())
                })?;
                removed.push(name.clone());
            }
            self.state().hashes.remove(&name);
        }
        Ok(removed)
    }

    /// Records what was written, and says what was kept aside. It follows a failure too.
    pub fn end(self) -> Result<()> {
        let State { hashes, edited, .. } = &*self.state();
        let (pages, mut names): (Vec<_>, Vec<_>) =
            edited.iter().cloned().partition(|name| name.starts_with(FEEDBACK));
        names.extend(
            (!pages.is_empty())
                .then(|| format!("{} of {FEEDBACK}/", text::count(pages.len(), "file"))),
        );
        if !names.is_empty() {
            terminal::note(&format!(
                "What may have been edited by hand is kept in {}: {}. An edit there changes no \
                 mark: use `grader review`, or the overrides file.",
                self.kept.path.display(),
                text::list(&names)
            ));
        }
        self.store.write(PUBLISHED, serde_json::to_vec(hashes)?)
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.folder().join(name);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot write {}", path.display())),
        }
    }

    fn keep_if_edited(&self, name: &str, contents: &[u8]) -> Result<()> {
        let hash = digest::name(&[contents]);
        if self.state().hashes.get(name) != Some(&hash) {
            self.kept.keep(name, contents)?;
            self.state().edited.push(name.to_string());
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A copy of the folder may come from anyone, and its record says what to remove.
fn is_within_the_folder(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))
}
