//! Which work each typed override is for is noted beside the overrides file too, so that a new
//! output folder does not take it for other work.

use std::fs;

use anyhow::Result;

use super::snapshot::Snapshot;
use crate::common::files;
use crate::course::Sidecar;
use crate::marking::Seen;

impl Snapshot {
    /// What this folder has seen, and what other folders have seen of entries that are new to it.
    pub fn seen(&self) -> Result<Seen> {
        let mut seen = self.folder.seen()?;
        let shared = fs::read(Sidecar::Seen.beside(&self.overrides_file.path)).unwrap_or_default();
        seen.learn_from(&serde_json::from_slice(&shared).unwrap_or_default());
        Ok(seen)
    }

    /// The folder has its own record, so a course's folder that cannot be written stops nothing.
    pub(super) fn share(&self, seen: &Seen) {
        let (file, work) = (&self.overrides_file, seen.of_work_alone());
        if !file.is_copy
            && work != Seen::default()
            && let Ok(json) = serde_json::to_vec(&work)
        {
            let _ = files::replace(&Sidecar::Seen.beside(&file.path), json);
        }
    }
}
