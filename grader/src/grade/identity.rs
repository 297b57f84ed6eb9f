//! Which course file and which assignment an output folder was marked with, and what has changed.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::common::digest;
use crate::common::files::in_full;
use crate::course::Course;
use crate::set_up::SetUp;

/// A course file. The secret is never stored, only a hash of it.
#[derive(Serialize, Deserialize)]
pub struct CourseIdentity {
    pub path: PathBuf,
    secret_hash: String,
    text_hash: String,
}

impl CourseIdentity {
    pub fn of(course: &Course) -> Self {
        Self {
            path: in_full(&course.path),
            secret_hash: digest::name(&[b"which secret", course.secret.as_bytes()]),
            text_hash: digest::name(&[&fs::read(&course.path).unwrap_or_default()]),
        }
    }

    /// What to tell the instructor, if the last run had another course.
    pub fn change_from(&self, last: &Self) -> Option<String> {
        let (path, last_path) = (self.path.display(), last.path.display());
        let change = if self.path != last.path {
            format!("The course file is now {path}. The last run's was {last_path}.")
        } else if self.text_hash != last.text_hash {
            format!("The course file, {path}, has changed since the last run.")
        } else {
            return None;
        };
        let secret = match self.secret_hash == last.secret_hash {
            true => "",
            false => " The secret has changed, so the hidden tests have too.",
        };
        Some(format!("{change}{secret} Everyone's marks follow it."))
    }
}

/// An assignment, in enough detail to tell a corrected one from another.
#[derive(Serialize, Deserialize)]
pub struct AssignmentIdentity {
    pub title: String,
    /// `None` is the one that is built in.
    pub folder: Option<PathBuf>,
    crate_name: String,
    /// The files that students write.
    files: Vec<String>,
    pub tests: Vec<String>,
    pub fingerprint: String,
}

impl AssignmentIdentity {
    pub fn of(set_up: &SetUp) -> Result<Self> {
        let SetUp { assignment, course, plan, is_built_in, .. } = set_up;
        Ok(Self {
            title: course.title.clone(),
            folder: (!is_built_in).then(|| in_full(&assignment.folder)),
            crate_name: assignment.package.name.clone(),
            files: assignment.model.iter().map(|(path, _)| path.to_string()).collect(),
            tests: plan.tests.iter().map(|test| test.title.clone()).collect(),
            fingerprint: assignment.fingerprint()?,
        })
    }

    /// Whether this is `last`, moved or corrected. An edited copy in another folder may be another
    /// term's, so that is not.
    pub fn is_still(&self, last: &Self) -> bool {
        let is_corrected = self.folder == last.folder
            && (&self.crate_name, &self.files) == (&last.crate_name, &last.files)
            && self.has_most_of(&last.tests);
        self.fingerprint == last.fingerprint || is_corrected
    }

    /// Whether at least half of these titles are those of its own tests.
    pub fn has_most_of(&self, tests: &[String]) -> bool {
        2 * tests.iter().filter(|title| self.tests.contains(title)).count() >= tests.len()
    }

    pub fn describe(&self) -> String {
        let place =
            self.folder.as_ref().map_or("built in".into(), |folder| folder.to_string_lossy());
        format!("\"{}\" ({place})", self.title)
    }
}
