//! One attempt at the assignment, with what was noticed while its files were chosen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::address::ReturnAddress;
use super::expected::Expected;
use super::file_name;
use crate::assignment::cargo_toml;
use crate::common::moment::Stamp;
use crate::common::sources::{Sources, short_name};
use crate::common::text;
use crate::course::Penalty;

/// Students choose the names that notes quote, so a note is cut off at about a screenful.
const LONGEST_NOTE: usize = 1500;
/// With these two, a list of paths still fits in a note.
const MOST_LISTED: usize = 8;
const LONGEST_LISTED_PATH: usize = 120;

/// One attempt. An output folder stores it, so its fields keep their names.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Submission {
    /// When it was handed in.
    pub stamp: Stamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<FromCommit>,
    /// For a resubmission with no time: that of the work which it replaces.
    #[serde(skip)]
    pub earlier_stamp: Stamp,
    /// Only the files that were handed in: the starter's in its order, and then others by path.
    pub sources: Sources,
    pub notes: Vec<Note>,
    /// The rules about files that it breaks, each with the reason.
    pub breaches: Vec<(Penalty, String)>,
    /// Why the files could not be read, through no fault of the student's.
    pub unreadable: Option<String>,
    /// Where its feedback goes. That of a student's last attempt counts.
    #[serde(default)]
    pub return_address: ReturnAddress,
    /// Whether it came laid out as a crate, so that what it lacks was left out on purpose.
    #[serde(default)]
    pub(super) is_a_crate: bool,
    /// Names that its code uses, and that its other files define, each with that file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub defined_elsewhere: BTreeMap<String, String>,
    /// Where in the upload each source was, by its path in the crate.
    #[serde(skip)]
    pub origins: BTreeMap<String, String>,
    /// Files that were not asked for, with any that the course allows: it may stop doing so.
    pub(super) extras: Vec<String>,
    #[serde(skip)]
    pub(super) lone_file: Option<LoneFile>,
}

/// The commit that an attempt is.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct FromCommit {
    /// In full.
    pub hash: String,
    /// Whether the attempt's time is the commit's date, and so the student's own word.
    pub has_its_date: bool,
    /// Whether its time is from a table of times.
    pub has_a_given_time: bool,
    /// Why it may be a template and no attempt.
    pub may_be_a_template: Option<String>,
    /// Why it may have been pushed later than its date says.
    pub came_late: Option<String>,
    /// Whether later commits change the work, and were passed over as late.
    pub has_later_work: bool,
    /// Whether the branch has more versions of the work than are tried for the best.
    pub has_untried: bool,
}

/// A file that came alone, and was taken for the starter's only file despite its name.
/// Another attempt may yet show that it is a module.
#[derive(Debug, Clone)]
pub(super) struct LoneFile {
    pub path_as_module: String,
    /// The note that tells of the guess.
    pub note: Note,
}

/// A remark about a submission, which costs no marks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    /// Whether the instructor should look at it.
    pub needs_review: bool,
    /// Whether the mark may be wrong for it, and so waits until the instructor has looked.
    #[serde(default)]
    pub holds: bool,
}

impl Note {
    pub fn plain(text: String) -> Self {
        let text = text::printable(&text::shorten(&text, LONGEST_NOTE));
        Self { text, needs_review: false, holds: false }
    }

    pub fn for_review(text: String) -> Self {
        Self { needs_review: true, ..Self::plain(text) }
    }

    pub fn holding(text: String) -> Self {
        Self { holds: true, ..Self::for_review(text) }
    }
}

impl Submission {
    /// The last step, once no more files can come from other attempts. It may be taken again.
    pub fn finish(&mut self, expected: &Expected) {
        if !self.has_work() {
            self.sources = Sources::default();
        }
        self.sort_sources(expected);
        self.check_for_missing_and_extra_files(expected);
    }

    /// A manifest alone is nothing to mark.
    pub(super) fn has_work(&self) -> bool {
        self.sources.iter().any(|(path, _)| !cargo_toml::is_manifest(path))
    }

    /// That of its commit.
    pub fn hash(&self) -> Option<&str> {
        self.commit.as_ref().map(|commit| &*commit.hash)
    }

    /// What besides its sources can cost it marks, whatever the course now allows.
    pub fn faults(&self) -> Vec<&str> {
        let rules = self.breaches.iter().filter(|(rule, _)| *rule != Penalty::SubmissionFiles);
        let unreadable = self.unreadable.as_ref().map(|_| "unreadable");
        let extras = self.extras.iter().map(String::as_str);
        extras.chain(rules.map(|(rule, _)| rule.name())).chain(unreadable).collect()
    }

    /// The fingerprint depends on the order.
    fn sort_sources(&mut self, expected: &Expected) {
        let mut files: Vec<(&str, &str)> = self.sources.iter().collect();
        files.sort_by_key(|&(path, _)| expected.place_of(path));
        self.sources = files.into_iter().collect();
    }

    fn check_for_missing_and_extra_files(&mut self, expected: &Expected) {
        let is_missing =
            |path: &&str| !expected.may_add_modules && self.sources.get(path).is_none();
        let missing = expected.paths().filter(is_missing);
        let mut faults: Vec<String> =
            missing.map(|path| format!("{} is missing.", short_name(path))).collect();
        let is_unwanted = |path: &&String| !expected.is_also_allowed(file_name::of(path));
        let extras: Vec<String> = self.extras.iter().filter(is_unwanted).cloned().collect();
        self.breaches.retain(|(rule, _)| *rule != Penalty::SubmissionFiles);
        if !extras.is_empty() {
            faults.push(format!("Files that were not asked for: {}.", list_paths(&extras)));
        }
        if !faults.is_empty() {
            self.breaches.insert(0, (Penalty::SubmissionFiles, faults.join(" ")));
        }
    }
}

/// "a.pdf, b.pdf", or the first few "and 12 more".
pub fn list_paths(paths: &[String]) -> String {
    let shorten = |path: &String| text::shorten(path, LONGEST_LISTED_PATH);
    let shown: Vec<String> = paths.iter().take(MOST_LISTED).map(shorten).collect();
    match paths.len().saturating_sub(MOST_LISTED) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
