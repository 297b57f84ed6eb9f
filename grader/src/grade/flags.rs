//! The flags that an output folder remembers, because forgetting one would change a mark.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::options::{Files, Flag};
use crate::common::files::in_full;
use crate::common::terminal;
use crate::course::{CourseFile, OVERRIDES};
use crate::store::{Remembered, RunSettings};

fn of_flags(assignment: &Option<PathBuf>, files: &Files) -> RunSettings {
    let Files { roster, times, gradebook, column, overrides, earlier } = files.clone();
    let assignment = assignment.clone();
    with_full_paths(RunSettings {
        assignment,
        roster,
        times,
        gradebook,
        overrides,
        column,
        earlier,
    })
}

fn of_course(course: &CourseFile) -> RunSettings {
    let named = course.submissions.clone();
    // The usual file is no setting: it comes and goes by itself.
    let usual = course.path.with_file_name(OVERRIDES);
    with_full_paths(RunSettings {
        assignment: course.assignment.clone(),
        roster: named.roster,
        times: named.times,
        gradebook: named.gradebook,
        overrides: named.overrides.filter(|path| in_full(path) != in_full(&usual)),
        column: named.gradebook_column,
        earlier: Vec::new(),
    })
}

fn with_full_paths(mut settings: RunSettings) -> RunSettings {
    settings.paths_mut().for_each(|path| *path = in_full(path));
    settings
}

/// Gives each flag that was left out its last value, and remembers the result. A flag lapses
/// when the course file's own setting changes, since that is the newer word.
pub fn fill_in(
    remembered: &mut Remembered,
    assignment: &mut Option<PathBuf>,
    files: &mut Files,
    course: &CourseFile,
    forget: &[Flag],
) -> Result<()> {
    let Remembered { flags: last, in_course: mut was } = std::mem::take(remembered);
    was.overrides.take_if(|path| *path == in_full(&course.path).with_file_name(OVERRIDES));
    let now = of_course(course);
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
    *remembered = Remembered { flags: of_flags(assignment, files), in_course: now };
    Ok(())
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
