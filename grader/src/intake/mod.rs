//! Folders, zips and platforms' downloads become submissions. They are only ever read.

mod archive;
mod choose;
mod entry;
mod kinds;
mod layout;
mod platform;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use jiff::tz::TimeZone;
use serde::Serialize;

pub use choose::Rules;
use entry::{Content, Entry};
use layout::{Layout, Upload};
pub use platform::Platform;

use crate::assignment::interface::{ByFile, File, Sources};
use crate::course::Penalty;
use crate::moment::Stamp;
use crate::{interrupt, text};

/// What is known of someone. An empty field is unknown.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Person {
    pub name: String,
    pub email: String,
    pub student_id: String,
    pub username: String,
    /// Canvas's own number for the user.
    pub platform_id: String,
    /// Moodle's number for the user in this one assignment.
    pub participant: String,
}

impl Person {
    /// The best that there is to call them by.
    pub fn label(&self) -> &str {
        let all = [
            &self.name,
            &self.email,
            &self.username,
            &self.student_id,
            &self.platform_id,
            &self.participant,
        ];
        all.into_iter().find(|text| !text.is_empty()).map_or("", String::as_str)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    pub text: String,
    pub needs_review: bool,
}

impl Note {
    pub fn plain(text: String) -> Self {
        Self { text: text::printable(&text::shorten(&text, 1500)), needs_review: false }
    }

    pub fn for_review(text: String) -> Self {
        Self { needs_review: true, ..Self::plain(text) }
    }
}

/// One attempt.
#[derive(Debug, Clone, Default)]
pub struct Submission {
    pub stamp: Stamp,
    pub sources: Sources,
    pub paths: ByFile<Option<String>>,
    /// Files that were not asked for.
    extras: Vec<String>,
    pub notes: Vec<Note>,
    pub breaches: Vec<(Penalty, String)>,
    /// Why the files could not be read, through no fault of the student's.
    pub unreadable: Option<String>,
}

/// One student, or one group.
#[derive(Debug, Clone)]
pub struct Student {
    pub id: String,
    pub people: Vec<Person>,
    /// Oldest first. There is at least one.
    pub attempts: Vec<Submission>,
}

pub struct Class {
    pub platform: Platform,
    pub students: Vec<Student>,
    /// Files that are in no submission.
    pub unclaimed: Vec<String>,
    /// Submissions that the platform lists, but that the download lacks.
    pub missing: Vec<String>,
}

/// Reads one submission or a class, leaving out the grader's `own` files if they lie within it.
pub fn read(path: &Path, own: &[&Path], rules: &Rules) -> Result<Class> {
    let real = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    let name = path.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
    let name = entry::composed(&name);
    let layout = if real.is_dir() {
        let mut entries = entry::list_folder(&real, true)?;
        for own in own
            .iter()
            .flat_map(|own| own.canonicalize())
            .filter(|own| own.starts_with(&real) && *own != real)
        {
            entries.retain(|entry| !real.join(&entry.path).starts_with(&own));
        }
        ensure!(!entries.is_empty(), "{} is empty: there is nothing to mark", path.display());
        layout::split(entries, &name, false, 0)
    } else {
        ensure!(
            real.is_file() && kinds::extension(&name) == "zip",
            "{} is neither a folder nor a zip. Give the folder that holds tile.rs and scrabble.rs, \
             a folder of such folders, or a zip of either.",
            path.display()
        );
        let file =
            fs::File::open(&real).with_context(|| format!("cannot read {}", path.display()))?;
        let entries = archive::list(file, entry::MOST_ENTRIES)
            .map_err(|why| anyhow!("{}: {why}", path.display()))?;
        layout::split(entries, layout::without_zip(&name), true, 0)
    };
    gather(layout, rules)
}

/// Reads a folder that is known to be one student's.
pub fn read_one(folder: &Path, rules: &Rules) -> Result<Submission> {
    let entries = entry::list_folder(folder, false)?;
    let mut submission = choose::choose(entries, rules);
    submission.count_files();
    Ok(submission)
}

/// What is in a zip that may be a whole download.
fn list_download(zip: &Entry) -> Option<Vec<Entry>> {
    // A zip within a zip has to be copied out first.
    let is_affordable = matches!(zip.content, Content::OnDisk(_)) || zip.size < 1 << 30;
    archive::list(is_affordable.then(|| archive::open(zip))?.ok()?, entry::MOST_ENTRIES).ok()
}

fn gather(layout: Layout, rules: &Rules) -> Result<Class> {
    let mut students: BTreeMap<String, Student> = BTreeMap::new();
    for Upload { id, people, stamp, entries, ignored } in layout.uploads {
        interrupt::check()?;
        let mut submission = Submission { stamp, ..choose::choose(entries, rules) };
        let typed = ignored
            .iter()
            .map(|name| format!("{name} is text typed into the platform, and was not marked."));
        submission.notes.extend(typed.map(Note::plain));
        let student =
            students.entry(id.clone()).or_insert(Student { id, people, attempts: Vec::new() });
        student.attempts.push(submission);
    }
    for student in students.values_mut() {
        student.attempts.sort_by_key(|attempt| attempt.stamp.resolve(Some(&TimeZone::UTC)));
        join_partial_attempts(&mut student.attempts, layout.platform);
        student.attempts.iter_mut().for_each(Submission::count_files);
    }
    Ok(Class {
        platform: layout.platform,
        students: students.into_values().collect(),
        unclaimed: layout.unclaimed,
        missing: layout.missing,
    })
}

/// Students send the two files one at a time, or send again only the one that they mended.
fn join_partial_attempts(attempts: &mut Vec<Submission>, platform: Platform) {
    for index in 1..attempts.len() {
        for file in File::BOTH {
            let (earlier, attempt) = (attempts[index - 1].clone(), &mut attempts[index]);
            if attempt.sources[file].is_none() && earlier.sources[file].is_some() {
                let has_its_own = attempt.paths.iter().any(|(_, path)| path.is_some());
                attempt.sources[file] = earlier.sources[file].clone();
                // An upload with no source in it cannot make earlier work late.
                if !has_its_own {
                    attempt.stamp = earlier.stamp;
                }
                let text = format!("{} was taken from an earlier upload.", file.name());
                // On Brightspace that is simply how two files are handed in.
                let is_usual = platform == Platform::Brightspace && has_its_own;
                attempt.notes.push(if is_usual {
                    Note::plain(text)
                } else {
                    Note::for_review(text)
                });
            }
        }
    }
    // Half of an attempt is none, if the other half followed.
    let first_whole = attempts.iter().position(|attempt| attempt.sources.present().count() == 2);
    let halves: Vec<Submission> = attempts.drain(..first_whole.unwrap_or(0)).collect();
    for half in halves {
        attempts[0].notes.extend(half.notes);
        let unused = half
            .extras
            .iter()
            .map(|name| format!("{name} was in an earlier upload, and was not marked."));
        attempts[0].notes.extend(unused.take(8).map(Note::plain));
    }
}

impl Submission {
    fn count_files(&mut self) {
        let missing = self.sources.iter().filter(|(_, text)| text.is_none());
        let mut faults: Vec<String> =
            missing.map(|(file, _)| format!("{} is missing.", file.name())).collect();
        if !self.extras.is_empty() {
            faults.push(format!("Files that were not asked for: {}.", choose::list(&self.extras)));
        }
        if !faults.is_empty() {
            self.breaches.insert(0, (Penalty::SubmissionFiles, faults.join(" ")));
        }
    }
}
