//! What each known mistake does. It is kept in the cache, so that a mistake is built only once.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::protocol::Reply;
use crate::common::files;

/// How one mistake answers one comparison, or the `#[test]`s.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Prediction {
    /// A digest of its answers to one comparison's practice inputs, and the sets that it gets wrong.
    pub answers: String,
    pub wrong_sets: Vec<String>,
    /// Or else, how each `#[test]` that it fails ends.
    pub failures: BTreeMap<usize, Reply>,
}

/// The predictions that this run has needed, by their files in the cache.
#[derive(Default)]
pub struct Predictions(Mutex<HashMap<PathBuf, Slot>>);

/// The first job that needs a prediction fills this in, while any other waits.
type Slot = Arc<OnceLock<Result<Prediction, String>>>;

impl Predictions {
    /// The prediction that is kept at `path`, or else the one that `make` gives.
    pub fn get_or_make(
        &self,
        path: PathBuf,
        make: impl FnOnce() -> Result<Prediction>,
    ) -> Result<Prediction> {
        let slot = self.0.lock().unwrap().entry(path.clone()).or_default().clone();
        let find = || -> Result<Prediction> {
            let json = std::fs::read(&path).unwrap_or_default();
            if let Ok(kept) = serde_json::from_slice(&json) {
                return Ok(kept);
            }
            let prediction = make()?;
            // A cache that cannot be written to only costs time.
            let _ = files::refresh(&path, serde_json::to_vec(&prediction)?);
            Ok(prediction)
        };
        slot.get_or_init(|| find().map_err(|error| format!("{error:#}")))
            .clone()
            .map_err(|error| anyhow!(error))
    }
}
