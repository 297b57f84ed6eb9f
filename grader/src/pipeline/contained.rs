//! Marking with a container. It gets a copy of the assignment and the text of each submission, and
//! gives back evidence. The class is read, and the output folder is written, outside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::examine::{Examine, Examined, Workload};
use crate::common::files::in_full;
use crate::container::{Container, Engine, Guest, Replica, paths};
use crate::course::{CourseFile, Limits};
use crate::sandbox::Sandbox;
use crate::set_up::{self, Brief, SetUp, built_in};

/// The argument by which the grader in the container is told to [`serve`].
pub const ROLE: &str = "examine";

/// All of a course that bears on building the model. The paths are the container's.
#[derive(Serialize, Deserialize)]
struct Prepare {
    assignment: Option<PathBuf>,
    own_data: Option<PathBuf>,
    limits: Limits,
    left_out: Vec<PathBuf>,
}

/// Starts a container, and has the model built in it.
pub fn start(
    engine: &Engine,
    course: &CourseFile,
    chosen: Option<&Path>,
    beside: &[&Path],
) -> Result<(Box<dyn Examine>, Brief)> {
    let folder = chosen.or(course.assignment.as_deref());
    let (left_out, mut replica) = (set_up::left_out(course, beside), Replica::new()?);
    folder.map(|folder| replica.add_crate(folder, &left_out)).transpose()?;
    course.own_data.iter().try_for_each(|path| replica.add(path))?;
    let container = Container::start(engine, ROLE, folder, &replica)?;
    let request = Prepare {
        assignment: folder.map(paths::inside),
        own_data: course.own_data.as_deref().map(paths::inside),
        limits: course.limits.clone(),
        left_out: left_out.iter().map(|path| paths::inside(&in_full(path))).collect(),
    };
    let mut brief = None;
    container.ask(&request, |found: Brief| brief = Some(found))?;
    let mut brief = brief.context("the container did not describe the assignment")?;
    brief.folder =
        folder.map_or_else(|| built_in::folder(built_in::USUAL.0), |it| Ok(in_full(it)))?;
    Ok((Box::new(container), brief))
}

impl Examine for Container {
    fn examine(&self, batch: Workload, keep: &(dyn Fn(Examined) + Sync)) -> Result<()> {
        self.ask(&batch, keep)
    }
}

/// The other end, in the container.
pub fn serve(guest: &Guest) -> Result<()> {
    let Prepare { assignment, own_data, limits, left_out } = guest.request()?;
    let mut course = CourseFile::unsaved()?;
    (course.assignment, course.own_data, course.limits) = (assignment, own_data, limits);
    let left_out: Vec<&Path> = left_out.iter().map(AsRef::as_ref).collect();
    let set_up = SetUp::load(course, None, Sandbox::strongest()?, &left_out)?;
    Guest::answer(&set_up.brief);
    loop {
        Guest::done();
        set_up.examine(guest.request()?, &|found| Guest::answer(&found))?;
    }
}
