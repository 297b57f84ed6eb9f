//! What counts as a student's work, and the other files that say who is who.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::common::toml_file::{BadValue, existing};

/// The overrides file that is used if it is beside the course file, and no other is named.
pub const OVERRIDES: &str = "overrides.toml";

/// Which of a student's attempts counts.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attempt {
    Last,
    First,
    /// If every attempt is late, the first of them. Of commits, the last of the first late day.
    LastOnTime,
    /// The highest total, after penalties.
    Best,
}

/// `[submissions]`, with each path checked and joined to the course file's folder.
#[derive(Debug, Clone, PartialEq)]
pub struct Submissions {
    pub attempt: Attempt,
    /// Whether each commit of a clone is an attempt.
    pub git: bool,
    pub also_allowed: Vec<String>,
    pub roster: Option<PathBuf>,
    pub times: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub gradebook_column: Option<String>,
    pub earlier_terms: Vec<PathBuf>,
    pub overrides: Option<PathBuf>,
}

impl Submissions {
    /// Every file and folder that these settings name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.roster, &self.times, &self.gradebook, &self.overrides]
            .into_iter()
            .flatten()
            .chain(&self.earlier_terms)
    }
}

/// `[submissions]` as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Section {
    attempt: Option<Attempt>,
    git: bool,
    also_allowed: Vec<String>,
    roster: Option<Spanned<PathBuf>>,
    times: Option<Spanned<PathBuf>>,
    gradebook: Option<Spanned<PathBuf>>,
    gradebook_column: Option<String>,
    earlier_terms: Vec<Spanned<PathBuf>>,
    overrides: Option<Spanned<PathBuf>>,
}

impl Section {
    pub fn check(self, folder: &Path) -> Result<Submissions, BadValue> {
        let terms = self
            .earlier_terms
            .into_iter()
            .filter_map(|term| existing(folder, Some(term)).transpose());
        let usual = Some(folder.join(OVERRIDES)).filter(|path| path.exists());
        // Students go on committing after a deadline, and do not mean to hand in again by that.
        let unless_set = if self.git { Attempt::LastOnTime } else { Attempt::Last };
        Ok(Submissions {
            attempt: self.attempt.unwrap_or(unless_set),
            git: self.git,
            also_allowed: self.also_allowed,
            roster: existing(folder, self.roster)?,
            times: existing(folder, self.times)?,
            gradebook: existing(folder, self.gradebook)?,
            gradebook_column: self.gradebook_column,
            earlier_terms: terms.collect::<Result<_, _>>()?,
            overrides: existing(folder, self.overrides)?.or(usual),
        })
    }
}
