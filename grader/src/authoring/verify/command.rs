//! The checks, in the order that they are made.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{handout, mutants, outputs, solutions};
use crate::authoring::checklist::Checklist;
use crate::common::{interrupt, terminal, text};
use crate::course::CourseFile;
use crate::pipeline::{Run, Running};
use crate::set_up::SetUp;

/// What [`run`] checks.
#[derive(Default, Serialize, Deserialize)]
pub struct Options {
    /// The assignment's folder.
    pub assignment: PathBuf,
    /// A course file, whose limits and marks are then checked too.
    pub course: Option<PathBuf>,
    /// Do not try small changes to the model.
    pub no_mutants: bool,
    /// First write each `NAME.out` that is missing, and bring the assignment's own copies of the
    /// files that `handout/` fills in up to date.
    pub refresh: bool,
    pub running: Running,
}

/// Prints each check, and fails if any does.
pub fn run(arguments: Options) -> Result<()> {
    interrupt::listen();
    let course = || arguments.course.as_deref().map_or_else(CourseFile::unsaved, CourseFile::load);
    let sandbox = arguments.running.sandbox()?;
    if arguments.refresh {
        outputs::write_those_missing(&arguments.assignment, &course()?, sandbox)?;
    }
    let load = || SetUp::load(course()?, Some(&arguments.assignment), sandbox, &[]);
    let mut set_up = load()?;
    if arguments.refresh && handout::refresh(&set_up)? {
        set_up = load()?;
    }
    let (tests, full) =
        (text::count(set_up.brief.plan.tests.len(), "test"), set_up.course.marks.full());
    terminal::print(&text::printable(&format!(
        "{}: {tests}, and {full} marks in all.",
        set_up.course.title
    )));
    // The handout tells of criteria, but no run can earn their marks.
    let criteria = std::mem::take(&mut set_up.course.marks.criteria);
    let (run, mut checklist) =
        (Run { jobs: arguments.running.jobs, ..Run::of(&set_up) }, Checklist::default());

    solutions::check_the_model(&run, &mut checklist)?;
    solutions::check_the_starter(&set_up, &run, &mut checklist)?;
    solutions::check_the_mistakes(&set_up, &run, &mut checklist)?;
    solutions::check_the_public_checks(&set_up, &run, &checklist)?;
    set_up.course.marks.criteria = criteria;
    let run = Run { jobs: arguments.running.jobs, ..Run::of(&set_up) };
    handout::check(&set_up, &mut checklist)?;
    if !set_up.prepared.unguarded.is_empty() {
        checklist.advise(
            "A submission could change what these tests mean, through an import that ends in `*`. \
             Import each item by its name:",
            &set_up.prepared.unguarded,
        );
    }
    // Changes to a model that fails would show nothing.
    if !arguments.no_mutants && checklist.failed == 0 {
        mutants::advise(&set_up, &run, &checklist)?;
    }

    let shown = &set_up.assignment.shown;
    ensure!(
        checklist.failed == 0,
        "{shown} is not fit to set: {} failed.",
        text::count(checklist.failed, "check")
    );
    terminal::print(&text::printable(&format!("{shown} is fit to set.")));
    Ok(())
}
