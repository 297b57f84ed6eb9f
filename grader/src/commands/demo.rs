//! `grader demo`: a small class of model-written samples, marked like any other.

use std::path::PathBuf;

use anyhow::Result;

use crate::assignment::handout::STARTER;
use crate::cli::{Files, Grade, Running};
use crate::course::{self, Course};
use crate::{embedded, files, terminal};

pub fn run(out: PathBuf, running: Running) -> Result<()> {
    let class = out.join("sample-class");
    let samples = embedded::FILES
        .iter()
        .filter_map(|(path, text)| Some((class.join(path.strip_prefix("assets/demo/")?), *text)));
    let untouched = STARTER
        .iter()
        .map(|(file, text)| (class.join("untouched").join(file.name()), text.as_str()));
    // A sample that someone has edited, to see what happens, stays as they left it.
    for (path, text) in samples.chain(untouched).filter(|(path, _)| !path.exists()) {
        files::replace(&path, text)?;
    }
    // Never `./course.toml`: a real course's secret has no place in a demonstration.
    let course = out.join(course::FILE_NAME);
    if !course.exists() {
        Course::create(&course)?;
    }
    terminal::note(&format!("Marking the model-written samples in {}.", class.display()));
    super::grade::run(Grade {
        path: class,
        out,
        course: Some(course),
        running,
        files: Files::default(),
    })
}
