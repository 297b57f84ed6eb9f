//! A course file and an overrides file belong to the first assignment that they mark. A hidden
//! file beside each says which, so that it holds for any output folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::common::files::{self, folder_of, in_full};
use crate::common::{digest, json_file, terminal};
use crate::course::{AssignmentIdentity, Course, Sidecar};
use crate::overrides::Overrides;

const FORMAT: u32 = 1;

/// That one file is for one assignment.
#[derive(Serialize, Deserialize)]
pub struct Claim {
    format: u32,
    #[serde(skip)]
    file: PathBuf,
    /// As it is stored, its folder is relative to the file's.
    assignment: AssignmentIdentity,
    /// Hashes of what is in the file.
    contents: BTreeSet<String>,
    /// Those of them that show it to be the file that an earlier claim was on, and no new one.
    #[serde(skip)]
    telling: BTreeSet<String>,
}

/// The error for using `what`, which is for the assignment `own`, with `other`.
pub fn refusal(what: &Path, own: &str, other: &AssignmentIdentity) -> String {
    let flag = other.folder.as_ref().map(|folder| format!(" --assignment {}", folder.display()));
    format!(
        "{} belongs to {own}, and this is {}.\n\
         Each assignment has its own course file, overrides and --out. To start the next one: \
         grader init NEW-FOLDER{}, set its due date, and mark from that folder.\n\
         If the two are one assignment, give `grader grade` --same-assignment once.",
        what.display(),
        other.describe(),
        flag.unwrap_or_default()
    )
}

impl Claim {
    /// A course file is the same one while it has its secret. If it has been made to name this
    /// assignment, it is the same only while it has the other's deadline or gradebook column.
    pub fn on_course(course: &Course, names_it: bool, assignment: &AssignmentIdentity) -> Self {
        let due = course.late.due.map(|due| due.to_string());
        let settings = due.into_iter().chain(course.submissions.gradebook_column.clone());
        let mut claim = Self::new(&course.path, assignment);
        settings.for_each(|setting| claim.add(&(setting + &course.secret), true));
        claim.add(&course.secret, !names_it);
        claim
    }

    /// An overrides file is the same one while it has any of its entries, or those that the review
    /// page has written since.
    pub fn on_overrides(
        file: &Path,
        overrides: &Overrides,
        assignment: &AssignmentIdentity,
    ) -> Self {
        let mut claim = Self::new(file, assignment);
        overrides.entries.iter().for_each(|entry| claim.add(&entry.id, true));
        claim.add(
            &assignment.title,
            overrides.entries.iter().any(|entry| entry.signature.at.is_some()),
        );
        claim
    }

    fn new(file: &Path, assignment: &AssignmentIdentity) -> Self {
        let (contents, telling) = Default::default();
        Self {
            format: FORMAT,
            file: file.to_path_buf(),
            assignment: assignment.clone(),
            contents,
            telling,
        }
    }

    fn add(&mut self, content: &str, is_telling: bool) {
        let hash = digest::name(&[b"claim", content.as_bytes()])[..12].to_string();
        self.telling.extend(is_telling.then(|| hash.clone()));
        self.contents.insert(hash);
    }

    /// Fails if the file is another assignment's. Returns whether it is known to be this one's.
    pub fn check(&self) -> Result<bool> {
        let path = Sidecar::Claim.beside(&self.file);
        let Ok(bytes) = fs::read(&path) else { return Ok(false) };
        let mut last: Self = json_file::parse(&bytes, FORMAT).with_context(|| {
            format!(
                "cannot read {}. Delete it, if {} is for this assignment",
                path.display(),
                self.file.display()
            )
        })?;
        last.assignment.folder =
            last.assignment.folder.map(|folder| in_full(&folder_of(&self.file).join(folder)));
        let is_its_own = self.assignment.is_still(&last.assignment);
        if !is_its_own && !self.telling.is_disjoint(&last.contents) {
            bail!(refusal(&self.file, &last.assignment.describe(), &self.assignment));
        }
        Ok(is_its_own)
    }

    /// A folder that cannot be written to does not stop the marking.
    pub fn save(mut self) {
        let (path, here) = (Sidecar::Claim.beside(&self.file), in_full(folder_of(&self.file)));
        self.assignment.folder =
            self.assignment.folder.and_then(|folder| pathdiff::diff_paths(folder, here));
        let json = serde_json::to_vec(&self).map_err(anyhow::Error::from);
        if let Err(error) = json.and_then(|json| files::replace(&path, json)) {
            terminal::note(&format!(
                "Which assignment {} is for was not noted: {error:#}",
                self.file.display()
            ));
        }
    }
}
