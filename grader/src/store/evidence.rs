//! The evidence that is kept between runs. It is only a cache.

use std::fs;
use std::path::PathBuf;
use std::sync::PoisonError;

use anyhow::Result;

use super::layout::EVIDENCE;
use super::writer::Store;
use crate::common::files;
use crate::evidence::Evidence;

impl Store {
    /// Evidence that is damaged is simply gathered again.
    pub fn evidence(&self, key: &str) -> Option<Evidence> {
        serde_json::from_slice(&fs::read(self.use_evidence(key)).ok()?).ok()
    }

    pub fn save_evidence(&self, key: &str, evidence: &Evidence) -> Result<()> {
        files::replace(&self.use_evidence(key), serde_json::to_vec(evidence)?)
    }

    /// Removes all that this run has not needed: that of replaced work, and of other conditions.
    pub fn prune_evidence(&self) {
        let used = self.used_evidence.lock().unwrap_or_else(PoisonError::into_inner);
        files::remove_where(&self.folder.path.join(EVIDENCE), |name| !used.contains(name));
    }

    fn use_evidence(&self, key: &str) -> PathBuf {
        let name = format!("{key}.json");
        let path = self.folder.path.join(EVIDENCE).join(&name);
        self.used_evidence.lock().unwrap_or_else(PoisonError::into_inner).insert(name);
        path
    }
}
