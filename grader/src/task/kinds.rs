//! Each such command, with the files that it reads and writes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::authoring::{self, doctor, verify};
use crate::common::files;
use crate::course::CourseFile;
use crate::pipeline::Running;
use crate::{gradescope, set_up};

/// Each `assignment` is a folder in place of the course's.
#[derive(Serialize, Deserialize)]
pub enum Task {
    Doctor,
    New { folder: PathBuf, from: Option<PathBuf>, variant: Option<String> },
    Verify(verify::Options),
    Handout { folder: PathBuf, course: Option<PathBuf>, assignment: Option<PathBuf> },
    Gradescope { zip: PathBuf, course: Option<PathBuf>, assignment: Option<PathBuf> },
}

/// What a task needs of the user's computer.
#[derive(Default)]
pub(super) struct Needs {
    pub course: Option<CourseFile>,
    pub assignment: Option<PathBuf>,
    /// The file that it writes, or the folder that it writes in.
    pub output: Option<PathBuf>,
}

impl Task {
    pub(super) fn run_here(self) -> Result<()> {
        match self {
            Self::Doctor => doctor::run(),
            Self::New { folder, from, variant } => {
                authoring::new(&folder, from.as_deref(), variant.as_deref())
            }
            Self::Verify(options) => verify::run(options),
            Self::Handout { folder, course, assignment } => {
                authoring::handout(&folder, course.as_deref(), assignment.as_deref())
            }
            Self::Gradescope { zip, course, assignment } => {
                gradescope::bundle(&zip, course.as_deref(), assignment.as_deref())
            }
        }
    }

    /// The same, in a container.
    pub(super) fn run_inside(self) -> Result<()> {
        match self {
            Self::Doctor => doctor::run_in_container(),
            Self::Verify(options) => {
                let running = Running { container: false, ..options.running };
                verify::run(verify::Options { running, ..options })
            }
            other => other.run_here(),
        }
    }

    /// It fails as the command would, if the course file or the place for the output is unfit.
    pub(super) fn needs(&mut self) -> Result<Needs> {
        let (course, chosen, output) = match self {
            Self::Doctor => return Ok(Needs::default()),
            Self::New { folder, from, .. } => {
                files::check_unused(folder)?;
                (None, from.clone(), Some(folder))
            }
            Self::Verify(verify::Options { assignment, course, refresh, .. }) => {
                let course = course.as_deref().map(CourseFile::load).transpose()?;
                (course, Some(assignment.clone()), refresh.then_some(assignment))
            }
            Self::Handout { folder, course, assignment } => {
                files::check_unused(folder)?;
                (CourseFile::find(course.as_deref())?, assignment.clone(), Some(folder))
            }
            Self::Gradescope { zip, course, assignment } => {
                let (asked_for, beside) = (course.as_deref(), files::folder_of(zip));
                let found = set_up::find_or_make_course(asked_for, beside, assignment.as_deref())?;
                *course = Some(found.path.clone());
                (Some(found), assignment.clone(), Some(zip))
            }
        };
        let assignment = chosen.or_else(|| course.as_ref()?.assignment.clone());
        Ok(Needs { course, assignment, output: output.cloned() })
    }

    pub(super) fn change_paths(&mut self, change: fn(&Path) -> PathBuf) {
        let (first, others) = match self {
            Self::Doctor => return,
            Self::New { folder, from, .. } => (folder, vec![from]),
            Self::Verify(options) => (&mut options.assignment, vec![&mut options.course]),
            Self::Handout { folder: first, course, assignment }
            | Self::Gradescope { zip: first, course, assignment } => {
                (first, vec![course, assignment])
            }
        };
        others.into_iter().flatten().chain([first]).for_each(|path| *path = change(path));
    }
}
