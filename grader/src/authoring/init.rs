//! `grader init`.

use std::path::Path;

use anyhow::Result;

use crate::common::{terminal, text};
use crate::course::{self, CourseFile};

/// Writes a course file with a new secret into `folder`.
pub fn init(folder: &Path, assignment: Option<&Path>) -> Result<()> {
    let path = folder.join(course::FILE_NAME);
    CourseFile::create(&path, assignment)?;
    let path = text::printable(&path.display().to_string());
    terminal::print(&format!(
        "Wrote {path}. Set the due date there, and keep the file from students."
    ));
    Ok(())
}
