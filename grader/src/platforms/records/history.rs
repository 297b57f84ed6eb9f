//! Which work each override was written for, so that a later change to that work is noticed.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::keys::ids_with_kinds;
use crate::common::files;
use crate::common::json_file::{self, Unreadable};
use crate::overrides::Override;
use crate::platforms::intake::{Person, Student};

/// It is kept in the folder of results.
const FILE_NAME: &str = "overrides-seen.json";
/// The version of that file's layout.
const FORMAT: u32 = 1;

/// What earlier runs saw of the overrides and of the work.
#[derive(Default, Serialize, Deserialize)]
pub struct History {
    format: u32,
    /// Fingerprints of submissions, by the keys of overrides.
    written_for: BTreeMap<String, String>,
    /// Fingerprints as of the last run, by id: that is the work that the instructor saw.
    last_marked: BTreeMap<String, String>,
    /// The ids in the last run, by the ids of their people: Gradescope renames each resubmission.
    #[serde(skip)]
    last_ids: HashMap<String, String>,
}

impl History {
    /// Empty, if `folder` has not been marked into before.
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self { format: FORMAT, ..Self::default() });
        }
        let damaged = || {
            format!(
                "{} is damaged. Delete it, and check by hand that each override still fits.",
                path.display()
            )
        };
        match json_file::parse(&fs::read(&path).with_context(damaged)?, FORMAT) {
            Err(Unreadable::Newer) => bail!("{} was written by a newer grader", path.display()),
            read => read.with_context(damaged),
        }
    }

    /// Notes whose the work of the last run was.
    pub fn add_people(&mut self, students: &[Student]) {
        for Student { id, people, .. } in students {
            self.last_ids
                .extend(people.iter().flat_map(ids_with_kinds).map(|key| (key, id.clone())));
        }
    }

    /// Whether the student's work has changed since `entry` was written.
    /// An entry that is new is remembered as being for the work that was last marked.
    pub fn is_stale(
        &mut self,
        entry: &Override,
        id: &String,
        people: &[Person],
        fingerprint: &str,
    ) -> bool {
        let keys = people.iter().flat_map(ids_with_kinds);
        let mut ids = [id].into_iter().chain(keys.filter_map(|key| self.last_ids.get(&key)));
        let seen = ids.find_map(|id| self.last_marked.get(id)).map_or(fingerprint, String::as_str);
        if let Some(start) = &entry.submission {
            return !fingerprint.starts_with(start.trim());
        }
        let remembered = self.written_for.entry(entry.key()).or_insert_with(|| seen.to_string());
        fingerprint != remembered
    }

    /// `marked` gives the id and the fingerprint of each submission of this run.
    pub fn save<'a>(
        mut self,
        folder: &Path,
        marked: impl Iterator<Item = (&'a String, &'a String)>,
    ) -> Result<()> {
        self.last_marked.extend(marked.map(|(id, fingerprint)| (id.clone(), fingerprint.clone())));
        files::replace(&folder.join(FILE_NAME), serde_json::to_vec_pretty(&self)?)
    }
}
