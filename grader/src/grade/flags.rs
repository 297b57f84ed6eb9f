//! The flags that an output folder remembers, because forgetting one would change a mark.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::options::{Files, Flag};
use crate::common::files::in_full;
use crate::common::terminal;
use crate::course::CourseFile;

/// What the last run had from flags, and what the course file said of the same things.
#[derive(Default, Serialize, Deserialize)]
pub struct Remembered {
    flags: Settings,
    in_course: Settings,
}

/// What either a flag or the course file may give.
#[derive(Default, Serialize, Deserialize)]
struct Settings {
    assignment: Option<PathBuf>,
    roster: Option<PathBuf>,
    times: Option<PathBuf>,
    gradebook: Option<PathBuf>,
    overrides: Option<PathBuf>,
    column: Option<String>,
    earlier: Vec<PathBuf>,
}

impl Settings {
    fn of_flags(assignment: &Option<PathBuf>, files: &Files) -> Self {
        let Files { roster, times, gradebook, column, overrides, earlier } = files.clone();
        let assignment = assignment.clone();
        Self { assignment, roster, times, gradebook, overrides, column, earlier }.in_full()
    }

    fn of_course(course: &CourseFile) -> Self {
        let named = course.submissions.clone();
        let settings = Self {
            assignment: course.assignment.clone(),
            roster: named.roster,
            times: named.times,
            gradebook: named.gradebook,
            overrides: named.overrides,
            column: named.gradebook_column,
            earlier: Vec::new(),
        };
        settings.in_full()
    }

    fn in_full(mut self) -> Self {
        self.paths_mut().for_each(|path| *path = in_full(path));
        self
    }

    fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let Self { assignment, roster, times, gradebook, overrides, earlier, .. } = self;
        [assignment, roster, times, gradebook, overrides].into_iter().flatten().chain(earlier)
    }
}

impl Remembered {
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.flags.paths_mut().chain(self.in_course.paths_mut())
    }

    /// Gives each flag that was left out its last value, and remembers the result. A flag lapses
    /// when the course file's own setting changes, since that is the newer word.
    pub fn fill_in(
        &mut self,
        assignment: &mut Option<PathBuf>,
        files: &mut Files,
        course: &CourseFile,
        forget: &[Flag],
    ) -> Result<()> {
        let Self { flags: last, in_course: was } = std::mem::take(self);
        let now = Settings::of_course(course);
        let paths = [
            (Flag::Assignment, &mut *assignment, last.assignment, was.assignment == now.assignment),
            (Flag::Roster, &mut files.roster, last.roster, was.roster == now.roster),
            (Flag::Times, &mut files.times, last.times, was.times == now.times),
            (Flag::Gradebook, &mut files.gradebook, last.gradebook, was.gradebook == now.gradebook),
            (Flag::Overrides, &mut files.overrides, last.overrides, was.overrides == now.overrides),
        ];
        for (flag, given, last, still_holds) in paths {
            if let Some(last) = last.filter(|_| given.is_none() && !forget.contains(&flag)) {
                *given = recall(flag, last, still_holds)?;
            }
        }
        if files.column.is_none() && was.column == now.column && !forget.contains(&Flag::Column) {
            files.column = last.column;
            files.column.iter().for_each(|name| say_recalled(Flag::Column, name));
        }
        if files.earlier.is_empty() && !forget.contains(&Flag::Earlier) {
            for path in last.earlier {
                files.earlier.extend(recall(Flag::Earlier, path, true)?);
            }
        }
        *self = Self { flags: Settings::of_flags(assignment, files), in_course: now };
        Ok(())
    }
}

fn recall(flag: Flag, path: PathBuf, still_holds: bool) -> Result<Option<PathBuf>> {
    let shown = path.display();
    if !still_holds {
        terminal::warn(&format!(
            "The last run's --{flag} {shown} is no longer used, because the course's own setting has changed."
        ));
        return Ok(None);
    }
    ensure!(
        path.exists(),
        "the last run had --{flag} {shown}, which is gone. Give --{flag} again, or do without it by --forget {flag}."
    );
    say_recalled(flag, shown);
    Ok(Some(path))
}

fn say_recalled(flag: Flag, value: impl Display) {
    terminal::note(&format!("As in the last run: --{flag} {value}"));
}
