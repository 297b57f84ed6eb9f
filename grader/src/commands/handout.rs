//! `grader handout`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::assignment::handout;
use crate::course::Course;
use crate::{files, terminal, text};

pub fn run(folder: &Path, course: Option<&Path>) -> Result<()> {
    let shown = folder.display();
    let existed = folder.exists();
    if existed {
        let mut contents =
            fs::read_dir(folder).with_context(|| format!("cannot use {shown} as a folder"))?;
        ensure!(
            contents.next().is_none(),
            "{shown} is not empty, and is left alone. Name a new folder."
        );
    }
    let course = Course::find(course)?.map_or_else(Course::unsaved, Ok)?;
    let contents = handout::files(&course, &super::load_list(&course)?)?;

    let written =
        contents.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text));
    if written.is_err() {
        // Half a handout could be given out by mistake. All that is in the folder is ours.
        for name in contents.iter().filter_map(|(path, _)| path.split('/').next()) {
            let _ = fs::remove_file(folder.join(name))
                .or_else(|_| fs::remove_dir_all(folder.join(name)));
        }
        let _ = (!existed).then(|| fs::remove_dir(folder));
    }
    written?;
    terminal::print(&text::printable(&format!(
        "Wrote the handout to {shown}. Its README.md is the assignment sheet."
    )));
    Ok(())
}
