//! One module for each command.

mod demo;
mod grade;
mod handout;

use std::path::Path;

use anyhow::Result;

use crate::assignment::WordList;
use crate::cli::Command;
use crate::course::{self, Course};
use crate::{files, gradescope, inspect, terminal, text};

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Demo { out, running } => demo::run(out, running),
        Command::Init { folder } => init(&folder),
        Command::Handout { folder, course } => handout::run(&folder, course.as_deref()),
        Command::Grade(arguments) => grade::run(arguments),
        Command::Gradescope { zip, course } => {
            let course = find_or_make_course(course.as_deref(), files::folder_of(&zip))?;
            gradescope::write_bundle(&zip, &course, &load_list(&course)?)
        }
        Command::Autograde { root, prepare } => gradescope::autograde(&root, prepare),
        Command::ReadSource => inspect::reading::serve(),
    }
}

fn init(folder: &Path) -> Result<()> {
    let path = folder.join(course::FILE_NAME);
    Course::create(&path)?;
    let path = text::printable(&path.display().to_string());
    terminal::print(&format!(
        "Wrote {path}. Set the due date there, and keep the file from students."
    ));
    Ok(())
}

fn find_or_make_course(asked_for: Option<&Path>, folder: &Path) -> Result<Course> {
    if let Some(course) = Course::find(asked_for)? {
        return Ok(course);
    }
    let path = folder.join(course::FILE_NAME);
    if !path.exists() {
        Course::create(&path)?;
        terminal::note(&format!(
            "There is no course file, so {} was made, with a new secret.",
            path.display()
        ));
    }
    Course::load(&path)
}

fn load_list(course: &Course) -> Result<WordList> {
    let list = WordList::load(course.word_list.as_deref())?;
    if let (Some(path), Some(first)) = (&course.word_list, list.left_out.first()) {
        let lines = text::count(list.left_out.len(), "line");
        terminal::warn(&format!(
            "{}: left out {lines} with more than A to Z, starting at line {first}",
            path.display()
        ));
    }
    Ok(list)
}
