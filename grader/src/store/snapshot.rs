//! The marks of the last `grade` before any override, with the code that they are for.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::import_file;
use super::location::{Location, OverridesFile};
use crate::course::Marks;
use crate::overrides::Overrides;
use crate::platforms::records::Gradebook;
use crate::reports::{Conditions, Results};

/// All that the files of an output folder are made from, besides the overrides. With it, a copy of
/// the folder can be reviewed on a computer that has no course file, no submissions and no Rust.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(skip)]
    pub folder: Folder,
    /// Where the decisions go, from where the folder is now.
    #[serde(skip)]
    pub overrides_file: OverridesFile,
    pub location: Location,
    pub scheme: Marks,
    /// The sections of the class that each submission is in, by its id.
    pub sections: BTreeMap<String, Vec<String>>,
    pub gradebook: Option<Gradebook>,
    pub results: Results,
    #[serde(default)]
    pub conditions: Conditions,
}

impl Snapshot {
    /// Flags those for whom the gradebook has no place.
    pub fn check_gradebook(&mut self) {
        self.gradebook
            .iter()
            .for_each(|gradebook| import_file::check(gradebook, &mut self.results));
    }

    /// The folder's own decisions.
    pub fn overrides(&self) -> Result<Overrides> {
        self.folder.overrides(&self.overrides_file.path, &self.results.title, &self.scheme)
    }

    /// Those of another file.
    pub fn read_overrides(&self, path: &Path) -> Result<Overrides> {
        Overrides::load(Some(path), &self.results.title, &self.scheme)
    }

    /// The marks as they stand under `overrides`.
    pub fn decide(&self, overrides: &Overrides) -> Result<Results> {
        let mut results = self.results.clone();
        results.apply(overrides, &self.scheme, &mut self.seen()?)?;
        Ok(results)
    }
}
