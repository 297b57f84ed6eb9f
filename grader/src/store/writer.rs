//! An output folder, for writing.

use std::collections::HashSet;
use std::fs::File;
use std::sync::Mutex;

use anyhow::Result;

use super::folder::Folder;
use crate::common::files;

/// An output folder that this run has to itself.
pub struct Store {
    pub folder: Folder,
    /// The names of the files of evidence that this run has needed.
    pub(super) used_evidence: Mutex<HashSet<String>>,
    pub(super) _lock: File,
}

impl Store {
    /// The file is then the old one or the new one, whenever the run is killed.
    pub(super) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        files::replace(&self.folder.path.join(name), contents)
    }
}
