//! The output folder: who may use it, and the evidence that is kept there between runs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::common::files;
use crate::evidence::Evidence;

/// Evidence is only a cache, so that of another format is gathered again and never converted.
const FORMAT: u32 = 2;

/// An output folder that this run has to itself.
pub struct Store {
    folder: PathBuf,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Stored<E> {
    format: u32,
    evidence: E,
}

impl Store {
    /// Waits until no other run is using the folder.
    pub fn open(folder: &Path) -> Result<Self> {
        if !folder.exists() {
            files::create_folder(folder)?;
            files::set_mode(folder, 0o700)?;
        }
        let lock = files::lock(&folder.join(".lock"), &format!("writing to {}", folder.display()))?;
        for part in ["", "evidence", "feedback"] {
            files::remove_unfinished(&folder.join(part));
        }
        Ok(Self { folder: folder.to_path_buf(), _lock: lock })
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join("evidence").join(key).with_extension("json")
    }

    /// Evidence that is damaged is simply gathered again.
    pub fn load(&self, key: &str) -> Option<Evidence> {
        let stored: Stored<Evidence> =
            serde_json::from_slice(&fs::read(self.path(key)).ok()?).ok()?;
        (stored.format == FORMAT).then_some(stored.evidence)
    }

    pub fn save(&self, key: &str, evidence: &Evidence) -> Result<()> {
        files::replace(&self.path(key), serde_json::to_vec(&Stored { format: FORMAT, evidence })?)
    }
}
