//! All that an output folder's marks were derived from, besides the evidence.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::location::Location;
use super::without_work::MarksWithoutWork;
use crate::course::AssignmentIdentity;
use crate::platforms::received::Received;
use crate::platforms::records::{Gradebook, Timings};

/// What earlier runs into one output folder were given. Its paths are all in full.
#[derive(Default, Serialize, Deserialize)]
pub struct Inputs {
    /// Where the output folder was when this was written.
    folder: PathBuf,
    pub course: Option<CourseIdentity>,
    /// The one that the folder belongs to.
    pub assignment: Option<AssignmentIdentity>,
    pub flags: Remembered,
    pub received: Received,
    pub timings: Timings,
    #[serde(default)]
    pub without_work: MarksWithoutWork,
    /// That of the last run's marks.
    #[serde(skip)]
    pub location: Option<Location>,
    /// The export that those marks went to.
    #[serde(skip)]
    pub gradebook: Option<Gradebook>,
}

/// A course file. The secret is never stored, only a hash of it.
#[derive(Serialize, Deserialize)]
pub struct CourseIdentity {
    pub path: PathBuf,
    pub secret_hash: String,
    pub text_hash: String,
}

/// What the last run had from flags, and what the course file said of the same things.
#[derive(Default, Serialize, Deserialize)]
pub struct Remembered {
    pub flags: RunSettings,
    pub in_course: RunSettings,
}

/// What either a flag or the course file may give.
#[derive(Default, Serialize, Deserialize)]
pub struct RunSettings {
    pub assignment: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    pub times: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub overrides: Option<PathBuf>,
    pub column: Option<String>,
    pub earlier: Vec<PathBuf>,
}

impl RunSettings {
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let Self { assignment, roster, times, gradebook, overrides, earlier, .. } = self;
        [assignment, roster, times, gradebook, overrides].into_iter().flatten().chain(earlier)
    }
}

impl Inputs {
    /// Where the original is, if `folder` is a copy of an output folder.
    pub fn copied_from(&self, folder: &Path) -> Option<&Location> {
        self.location.as_ref().filter(|location| location.stays_a_copy(folder))
    }

    /// If the output folder has been moved or copied, so may the files round it have been.
    pub(super) fn follow_move(&mut self, folder: PathBuf) {
        let old = std::mem::replace(&mut self.folder, folder.clone());
        if old == folder {
            return;
        }
        let course = self.course.iter_mut().map(|course| &mut course.path);
        let assignment = self.assignment.iter_mut().flat_map(|assignment| &mut assignment.folder);
        let flags = self.flags.flags.paths_mut().chain(self.flags.in_course.paths_mut());
        let mut moved: HashMap<PathBuf, PathBuf> = HashMap::new();
        let find = |path: &PathBuf| {
            let found = pathdiff::diff_paths(path, &old)
                .and_then(|path| dunce::canonicalize(folder.join(path)).ok());
            found.unwrap_or_else(|| path.clone())
        };
        for path in course.chain(assignment).chain(flags).chain(self.received.paths_mut()) {
            *path = moved.entry(path.clone()).or_insert_with_key(find).clone();
        }
    }
}
