//! `inputs.json`: all that an output folder's marks were derived from, besides the evidence.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::flags::Remembered;
use super::identity::{AssignmentIdentity, CourseIdentity};
use super::old_results::{self, OldPair};
use crate::common::files::{self, in_full};
use crate::common::json_file;
use crate::platforms::received::Received;
use crate::platforms::records::Timings;

const FILE_NAME: &str = "inputs.json";
/// The version of that file's layout.
const FORMAT: u32 = 1;

/// What earlier runs into one output folder were given. Its paths are all in full.
#[derive(Default, Serialize, Deserialize)]
pub struct Inputs {
    format: u32,
    /// Where the output folder was when this was written.
    folder: PathBuf,
    /// These two are unknown in a new folder, and in one that an older grader wrote.
    pub course: Option<CourseIdentity>,
    pub assignment: Option<AssignmentIdentity>,
    pub flags: Remembered,
    pub received: Received,
    pub timings: Timings,
    pub old_pairs: Vec<OldPair>,
}

impl Inputs {
    /// With `is_fresh`, a file that cannot be read counts as empty.
    pub fn load(folder: &Path, is_fresh: bool) -> Result<Self> {
        let mut inputs = match Self::read(folder) {
            Ok(inputs) => inputs,
            Err(_) if is_fresh => Self::default(),
            Err(error) => return Err(error),
        };
        inputs.follow_move(in_full(folder));
        inputs.format = FORMAT;
        Ok(inputs)
    }

    fn read(folder: &Path) -> Result<Self> {
        let (path, results) = (folder.join(FILE_NAME), folder.join(old_results::FILE_NAME));
        let damaged = |path: &Path| {
            format!(
                "cannot read {}. To do without it, mark the whole class with --fresh",
                path.display()
            )
        };
        if path.exists() {
            Self::parse(&path).with_context(|| damaged(&path))
        } else if results.exists() {
            let (received, old_pairs) =
                old_results::load(&results).with_context(|| damaged(&results))?;
            let timings = old_results::timings(&received)?;
            Ok(Self { received, timings, old_pairs, ..Self::default() })
        } else {
            Ok(Self::default())
        }
    }

    fn parse(path: &Path) -> Result<Self> {
        Ok(json_file::parse(&fs::read(path)?, FORMAT)?)
    }

    /// If the output folder has been moved or copied, so may the files round it have been.
    fn follow_move(&mut self, folder: PathBuf) {
        let old = std::mem::replace(&mut self.folder, folder.clone());
        if old == folder {
            return;
        }
        let course = self.course.iter_mut().map(|course| &mut course.path);
        let assignment = self.assignment.iter_mut().flat_map(|assignment| &mut assignment.folder);
        let mut moved: HashMap<PathBuf, PathBuf> = HashMap::new();
        let find = |path: &PathBuf| {
            let found = pathdiff::diff_paths(path, &old)
                .and_then(|path| folder.join(path).canonicalize().ok());
            found.unwrap_or_else(|| path.clone())
        };
        for path in
            course.chain(assignment).chain(self.flags.paths_mut()).chain(self.received.paths_mut())
        {
            *path = moved.entry(path.clone()).or_insert_with_key(find).clone();
        }
    }

    pub fn save(&mut self, folder: &Path) -> Result<()> {
        if self.received.old_rows().next().is_none() {
            self.old_pairs.clear();
        }
        files::replace(&folder.join(FILE_NAME), serde_json::to_vec(self)?)
    }
}
