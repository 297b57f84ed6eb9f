//! `grader demo`: a small class of model-written samples, marked like any other.

use std::path::PathBuf;

use anyhow::Result;

use super::command;
use super::options::{Choices, Options};
use crate::common::sources::short_name;
use crate::common::{files, interrupt, terminal};
use crate::course::{self, CourseFile};
use crate::embedded;
use crate::pipeline::Marking;
use crate::pipeline::Running;

/// Writes the samples into `out`, and marks them there.
pub fn demo(out: PathBuf, running: Running) -> Result<()> {
    interrupt::listen();
    // Never `./course.toml`: a real course's secret has no place in a demonstration.
    let course = out.join(course::FILE_NAME);
    if !course.exists() {
        CourseFile::create(&course, None)?;
    }
    let brief = Marking::load(CourseFile::load(&course)?, None, &running.venue()?, &[])?.brief;

    let class = out.join("sample-class");
    let samples = embedded::below("assets/demo").map(|(path, bytes)| (class.join(path), bytes));
    let starter = brief.interface.starter.iter();
    let untouched = starter
        .map(|(path, text)| (class.join("untouched").join(short_name(path)), text.as_bytes()));
    // A sample that someone has edited, to see what happens, stays as they left it.
    for (path, bytes) in
        untouched.chain(samples.collect::<Vec<_>>()).filter(|(path, _)| !path.exists())
    {
        files::replace(&path, bytes)?;
    }
    terminal::note(&format!("Marking the model-written samples in {}.", class.display()));
    let choices = Choices { course: Some(course), ..Choices::default() };
    command::run(Options { path: Some(class), out, choices, running, ..Options::default() })
}
