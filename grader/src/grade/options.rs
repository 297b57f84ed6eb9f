//! What a run is asked to do.

use std::fmt;
use std::path::PathBuf;

use crate::pipeline::Running;

/// What [`run`](super::run) marks, and where the results go.
#[derive(Default)]
pub struct Options {
    /// One submission, a folder of them, or a platform's download. With none, nothing new is read.
    pub path: Option<PathBuf>,
    /// The output folder. Students who are already in it stay.
    pub out: PathBuf,
    /// The one student whose work in `path` is to count, whatever its name and its age.
    pub student: Option<String>,
    /// Students to take out of the results.
    pub remove: Vec<String>,
    /// Keep nothing of the work that was marked into `out` before.
    pub fresh: bool,
    /// The assignment is the one that the course, its overrides and `out` belong to, however it has changed.
    pub same_assignment: bool,
    pub choices: Choices,
    pub running: Running,
}

/// The course to mark by. Whatever is left out is as it was in the output folder's last run.
#[derive(Default)]
pub struct Choices {
    /// The course file.
    pub course: Option<PathBuf>,
    /// The assignment's folder, in place of the course file's.
    pub assignment: Option<PathBuf>,
    pub files: Files,
    /// The last run's choices that no longer hold.
    pub forget: Vec<Flag>,
}

/// In place of the course file's `[submissions]`.
#[derive(Clone, Default)]
pub struct Files {
    /// A CSV of everyone in the class.
    pub roster: Option<PathBuf>,
    /// A CSV of when each student handed in.
    pub times: Option<PathBuf>,
    /// A platform's gradebook export, to be copied with the marks filled in.
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, if it has several.
    pub column: Option<String>,
    /// The file of people's decisions.
    pub overrides: Option<PathBuf>,
    /// Earlier terms' submissions, to look for copies in.
    pub earlier: Vec<PathBuf>,
}

/// A choice that an output folder remembers.
#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Assignment,
    Roster,
    Times,
    Gradebook,
    Column,
    Overrides,
    Earlier,
}

impl Flag {
    pub const ALL: [Self; 7] = [
        Self::Assignment,
        Self::Roster,
        Self::Times,
        Self::Gradebook,
        Self::Column,
        Self::Overrides,
        Self::Earlier,
    ];

    /// As it is typed, without the dashes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Assignment => "assignment",
            Self::Roster => "roster",
            Self::Times => "times",
            Self::Gradebook => "gradebook",
            Self::Column => "column",
            Self::Overrides => "overrides",
            Self::Earlier => "earlier",
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
