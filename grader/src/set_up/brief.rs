//! All that marking a class needs to know of its assignment, short of running any code. It is plain
//! data, so it can come from a container.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::claim::{self, Claim};
use crate::assignment::{Interface, Plan};
use crate::common::files::in_full;
use crate::common::sources::Sources;
use crate::course::{AssignmentIdentity, Course, Limits, Scheme};
use crate::platforms::intake::{CourseCrate, Expected, overlap};
use crate::rust::identify::DefinedTypes;
use crate::sandbox::Sandbox;

#[derive(Clone, Serialize, Deserialize)]
pub struct Brief {
    /// In full.
    pub folder: PathBuf,
    pub is_built_in: bool,
    pub crate_name: String,
    /// It changes with whatever could change how a solution is built, or what it is asked.
    pub fingerprint: String,
    /// A hash of all that evidence depends on, besides the work and the course's own choices.
    pub conditions: String,
    pub scheme: Scheme,
    /// The course's, raised where the model needs more.
    pub limits: Limits,
    pub plan: Plan,
    pub interface: Interface,
    pub model: Sources,
    pub sandbox: Sandbox,
    /// As `rustc --version` gives it.
    pub toolchain: String,
    /// Honest solutions, and those that students could find, with their names.
    pub textbook: Vec<Sources>,
    pub known: Vec<(String, Sources)>,
    /// The words of the tests. `None` if the assignment itself says what code came written.
    pub tested: Option<BTreeSet<String>>,
    pub(super) manifests: Sources,
    pub(super) may_add_modules: bool,
    /// The paths that are not the student's to write.
    pub(super) courses_files: Vec<String>,
    /// The files that a student may send back: those of the handout, and any that an earlier one had.
    pub(super) returnable: Vec<String>,
}

impl Brief {
    pub fn identity(&self, course: &Course) -> AssignmentIdentity {
        let tests = &self.plan.tests;
        AssignmentIdentity {
            title: course.title.clone(),
            folder: (!self.is_built_in).then(|| in_full(&self.folder)),
            crate_name: self.crate_name.clone(),
            tests: tests.iter().map(|test| test.title.clone()).collect(),
            contents: tests.iter().map(|test| test.content.clone()).collect(),
            fingerprint: self.fingerprint.clone(),
        }
    }

    pub fn claim_on(&self, course: &Course) -> Claim {
        let (named, identity) = (course.assignment.as_deref().map(in_full), self.identity(course));
        Claim::on_course(course, named.is_some() && named == identity.folder, &identity)
    }

    /// Fails if the course file is another assignment's: one that it has marked, or else names.
    pub fn check_course(&self, course: &Course) -> Result<()> {
        let (named, identity) = (course.assignment.as_deref().map(in_full), self.identity(course));
        let other = named.filter(|named| named.exists() && Some(named) != identity.folder.as_ref());
        if let (false, Some(other)) = (self.claim_on(course).check()?, other) {
            let own = format!("the assignment in {}", other.display());
            bail!(claim::refusal(&course.path, &own, &identity));
        }
        Ok(())
    }

    /// Gives `read` a description of what students are to hand in. `known_ids` are those of the
    /// students who are in the results already.
    pub fn expect<T>(
        &self,
        course: &Course,
        known_ids: &BTreeSet<String>,
        read: impl FnOnce(&Expected) -> T,
    ) -> T {
        let (starter, folder) = (&self.interface.starter, self.folder.to_string_lossy());
        let types = DefinedTypes::of(starter);
        read(&Expected {
            limits: &course.limits,
            also_allowed: &course.submissions.also_allowed,
            starter,
            model: &self.model,
            course: &CourseCrate::new(self.manifests.clone(), &folder, starter),
            is_the_courses: &|path| self.courses_files.iter().any(|own| overlap(path, own)),
            may_add_modules: self.may_add_modules,
            handout_files: &self.returnable,
            known_ids,
            reads_git: course.submissions.git,
            identify: &|text| types.identify(text),
            defines: &|path| types.describe(path),
        })
    }
}
