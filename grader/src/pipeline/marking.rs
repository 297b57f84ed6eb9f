//! A course and its assignment, with something that can run submissions.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::contained;
use super::examine::Examine;
use super::run::Run;
use super::running::Venue;
use crate::course::{Course, CourseFile};
use crate::platforms::intake::Expected;
use crate::set_up::{Brief, SetUp};

pub struct Marking {
    pub course: Course,
    pub brief: Brief,
    examiners: Box<dyn Examine>,
}

impl Marking {
    /// `chosen` and `beside` are as for [`SetUp::load`].
    pub fn load(
        mut course: CourseFile,
        chosen: Option<&Path>,
        venue: &Venue,
        beside: &[&Path],
    ) -> Result<Self> {
        match venue {
            Venue::Here(sandbox) => {
                let set_up = SetUp::load(course, chosen, *sandbox, beside)?;
                let (course, brief) = (set_up.course.clone(), set_up.brief.clone());
                Ok(Self { course, brief, examiners: Box::new(set_up) })
            }
            Venue::Container(engine) => {
                let (examiners, brief) = contained::start(engine, &course, chosen, beside)?;
                course.limits = brief.limits.clone();
                Ok(Self { course: course.complete(&brief.scheme)?, brief, examiners })
            }
        }
    }

    pub fn run(&self) -> Run<'_> {
        Run::new(&self.course, &self.brief, &*self.examiners)
    }

    /// Gives `read` a description of what students are to hand in.
    pub fn expect<T>(&self, read: impl FnOnce(&Expected) -> T) -> T {
        self.brief.expect(&self.course, &BTreeSet::new(), read)
    }
}
