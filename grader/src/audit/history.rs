//! `grader history`: how the marks in an output folder have changed.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::common::terminal;
use crate::store::Folder;

/// Prints the changes for one student, or else for the class.
pub fn history(folder: &Path, student: Option<&str>) -> Result<()> {
    let (history, shown) = (Folder::open(folder)?.mark_history()?, folder.display());
    ensure!(!history.is_empty(), "{shown} has no marks. Name the --out folder of `grader grade`.");
    let lines = match student {
        Some(key) => history
            .student_lines(key)?
            .with_context(|| format!("\"{key}\" is nobody who has had a mark in {shown}."))?,
        None => history.class_lines(),
    };
    terminal::print(&lines.join("\n"));
    Ok(())
}
