//! Has the model write the expected output of each case that has none.

use std::path::Path;

use anyhow::Result;

use crate::assignment::Assignment;
use crate::common::{files, terminal, text};
use crate::course::CourseFile;
use crate::rust::{self, Toolchain, Tools};
use crate::sandbox::Sandbox;

/// One that is there is never replaced: it may be right, and the model wrong.
pub fn write_those_missing(folder: &Path, course: &CourseFile, sandbox: Sandbox) -> Result<()> {
    let mut assignment = Assignment::load(folder, &[&course.path])?;
    assignment.read_what_is_named(&[&course.path])?;
    let toolchain = Toolchain::find(&assignment.folder)?;
    let tools = Tools { sandbox, toolchain, limits: &course.limits };
    for (path, contents) in rust::missing_outputs(&tools, &assignment)? {
        files::create_new(&folder.join(&path), contents)?;
        terminal::print(&text::printable(&format!(
            "The model wrote {path}. Check that it is right."
        )));
    }
    Ok(())
}
