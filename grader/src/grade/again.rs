//! Marks one student's stored work from nothing, as `grade` would now. No result is saved.

use std::path::PathBuf;

use anyhow::Result;

use super::choices::load;
use super::options::Choices;
use super::{conditions, students};
use crate::course::Marks;
use crate::pipeline::{self, Venue};
use crate::platforms::records::Records;
use crate::reports::{Conditions, Results};
use crate::store::Folder;

/// One submission's marks before any override, and what they were found under.
pub struct Remarked {
    pub results: Results,
    pub scheme: Marks,
    pub conditions: Conditions,
}

pub fn again(
    folder: &Folder,
    id: &str,
    course: Option<PathBuf>,
    venue: &Venue,
) -> Result<Remarked> {
    let mut inputs = folder.inputs()?;
    // A class that lies in the assignment's folder must not be taken for a part of it.
    let paths = inputs.received.paths_mut().filter(|path| path.exists());
    let path = paths.min_by_key(|path| path.components().count()).cloned();
    let choices = Choices { course, ..Choices::default() };
    let marking = load(path.as_deref(), &folder.path, choices, venue, &mut inputs)?;
    let course = &marking.course;

    // Times and extensions are matched with the whole class, as they were at first.
    let mut class = marking.expect(|expected| inputs.received.class(expected));
    let mut records = Records::load(course)?.apply(course, &mut class.students)?;
    students::add_doubts(&mut inputs, course, &class.students, &mut records);
    class.students.retain(|student| student.id == id);

    let (results, _) = pipeline::mark(&marking.run(), &class, &records)?;
    Ok(Remarked {
        results,
        scheme: course.marks.clone(),
        conditions: conditions::of(&marking, folder)?,
    })
}
