//! Each student's work as intake found it, path by path. It is stored, so fields keep their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::common::moment::Stamp;
use crate::platforms::intake::{
    self, Class, Expected, Note, Person, Places, Platform, ReturnAddress, Student, Submission,
};

/// Everyone in the results, by id.
#[derive(Default, Serialize, Deserialize)]
pub struct Received(pub(super) BTreeMap<String, Work>);

/// One student's work.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Work {
    /// At most one from each path. The last counts, and there is at least one.
    pub versions: Vec<Version>,
    /// Their row of `results.json`, if that is all that an older grader kept.
    pub old_row: Option<serde_json::Value>,
}

/// What one path held for one student.
#[derive(Serialize, Deserialize)]
pub(super) struct Version {
    /// The path that was marked. It is empty if an older grader marked it.
    pub from: PathBuf,
    /// What the submission is called there.
    pub id: String,
    /// Where it is within that path. It is empty if the path is the submission itself.
    pub place: String,
    /// Whether only `--student` said whose it is.
    pub was_named: bool,
    /// False once the student is gone from that path, or a newer download has taken its place.
    pub is_current: bool,
    /// Whether it is all of their work. If not, it takes what it lacks from the version before.
    pub is_whole: bool,
    pub platform: Platform,
    pub people: Vec<Person>,
    pub attempts: Vec<Submission>,
    /// Attempts with times that an earlier download at this path had, and that this one lacks.
    pub displaced: Vec<Submission>,
}

impl Version {
    pub fn is_an_older_graders(&self) -> bool {
        self.from.as_os_str().is_empty()
    }

    /// Whether it would get the same mark.
    pub fn has_the_work_of(&self, other: &Self) -> bool {
        let mut pairs = self.attempts.iter().zip(&other.attempts);
        self.has_the_sources_of(other) && pairs.all(|(one, other)| one.faults() == other.faults())
    }

    /// Whether only the files round the sources may differ.
    pub fn has_the_sources_of(&self, other: &Self) -> bool {
        self.attempts.len() == other.attempts.len()
            && self.attempts.iter().zip(&other.attempts).all(|(one, other)| is_alike(one, other))
    }

    pub fn has_every_attempt_of(&self, other: &Self) -> bool {
        other.attempts.iter().all(|one| self.all_attempts().any(|own| is_alike(own, one)))
    }

    pub fn all_attempts(&self) -> impl Iterator<Item = &Submission> {
        self.displaced.iter().chain(&self.attempts)
    }

    /// Whether a platform says when each attempt came.
    pub fn is_timed(&self) -> bool {
        self.attempts.iter().all(|attempt| attempt.stamp.is_a_time())
    }
}

fn is_alike(one: &Submission, other: &Submission) -> bool {
    one.stamp == other.stamp && one.sources == other.sources
}

impl Received {
    /// Adds a student of whom an older grader kept only their marks.
    pub fn add_old_row(&mut self, student: Student, platform: Platform, row: serde_json::Value) {
        let Student { id, people, attempts } = student;
        let from = PathBuf::new();
        let version = Version {
            from,
            id: id.clone(),
            place: String::new(),
            was_named: false,
            displaced: Vec::new(),
            is_current: true,
            is_whole: true,
            platform,
            people,
            attempts,
        };
        self.0.insert(id, Work { versions: vec![version], old_row: Some(row) });
    }

    pub fn old_rows(&self) -> impl Iterator<Item = &serde_json::Value> {
        self.0.values().filter_map(|work| work.old_row.as_ref())
    }

    /// The ids of those in the results.
    pub fn students(&self) -> BTreeSet<String> {
        self.0.keys().cloned().collect()
    }

    /// Every id that a submission has had.
    pub fn ids(&self) -> BTreeSet<String> {
        let all = self
            .0
            .iter()
            .flat_map(|(id, work)| work.versions.iter().map(|one| &one.id).chain([id]));
        all.cloned().collect()
    }

    /// Where students were found, in `path` and in others.
    pub fn places(&self, path: &Path) -> Places {
        let mut places = Places::default();
        let all = self.0.values().flat_map(|work| &work.versions);
        for version in all.filter(|version| !version.place.is_empty()) {
            let known = if version.from == path { &mut places.own } else { &mut places.others };
            known.insert(version.place.clone());
        }
        places
    }

    /// The paths that the work came from.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let all = self.0.values_mut().flat_map(|work| &mut work.versions);
        all.map(|version| &mut version.from).filter(|path| path.is_absolute())
    }

    /// Forgets all work but what came from `path`.
    pub fn keep_only(&mut self, path: &Path) {
        self.0.retain(|_, work| {
            work.versions.retain(|version| version.from == path);
            work.versions.iter_mut().for_each(|version| version.displaced.clear());
            !work.versions.is_empty()
        });
    }

    /// Everyone, with the work that counts.
    pub fn class(&self, expected: &Expected) -> Class {
        let versions = self.0.values().flat_map(|work| work.versions.iter().rev());
        let platform =
            versions.map(|version| version.platform).find(|&one| one != Platform::Folders);
        let student = |(id, work): (&String, &Work)| Student {
            id: id.clone(),
            people: work.people(),
            attempts: work.attempts(expected),
        };
        Class::of(platform.unwrap_or(Platform::Folders), self.0.iter().map(student).collect())
    }

    /// Everyone, without their work.
    pub fn people(&self) -> Vec<Student> {
        let student = |(id, work): (&String, &Work)| Student {
            id: id.clone(),
            people: work.people(),
            attempts: Vec::new(),
        };
        self.0.iter().map(student).collect()
    }
}

impl Work {
    /// A plain folder says nothing of whose it is, and one file says less than a download.
    fn people(&self) -> Vec<Person> {
        let newer = |known: Vec<Person>, version: &Version| match (&version.people[..], &known[..])
        {
            ([], _) => known,
            ([new], [old]) if !version.is_whole => vec![new.filled_from(old)],
            _ => version.people.clone(),
        };
        self.versions.iter().fold(Vec::new(), newer)
    }

    fn attempts(&self, expected: &Expected) -> Vec<Submission> {
        // Work with no time takes the place of these only until another download comes.
        let mut timed: Vec<Submission> = Vec::new();
        let newer = |earlier: Vec<Submission>, version: &Version| {
            let before = earlier.last().cloned();
            let (own, platform) = (&version.attempts, version.platform);
            if !version.displaced.is_empty() {
                let is_new = |one: &&Submission| timed.iter().all(|old| old.stamp != one.stamp);
                let displaced: Vec<_> =
                    version.displaced.iter().filter(is_new).map(in_doubt).collect();
                timed.extend(displaced);
            }
            let mut attempts = match (version.is_whole, version.is_timed()) {
                (true, true) => {
                    intake::merge_timed(std::mem::take(&mut timed), own, platform, expected)
                }
                (true, false) => own.clone(),
                (false, _) => intake::add_later(earlier, own, platform, expected),
            };
            if version.is_timed() {
                timed.retain(|old| attempts.iter().all(|one| one.stamp != old.stamp));
                timed.extend_from_slice(&attempts);
            }
            attempts.iter_mut().for_each(|attempt| attempt.finish(expected));
            if let (Some(last), Some(before)) = (attempts.last_mut(), before) {
                inherit_time(last, &before);
            }
            attempts
        };
        let mut attempts = self.versions.iter().fold(Vec::new(), newer);
        if let Some(last) = attempts.last_mut() {
            last.return_address = self.return_address();
        }
        attempts
    }

    /// The newest that a platform gave. Feedback on a resubmission that came by mail goes there too.
    /// Work that only `--student` gave them may bear another student's address.
    fn return_address(&self) -> ReturnAddress {
        let own = self.versions.iter().filter(|version| !version.was_named);
        let all = own.flat_map(|version| &version.attempts);
        let known = all.map(|attempt| &attempt.return_address).rfind(|address| address.is_known());
        known.cloned().unwrap_or_default()
    }
}

/// The instructor may have taken it out on purpose. This shows only if it is the one that counts.
fn in_doubt(attempt: &Submission) -> Submission {
    let mut attempt = attempt.clone();
    let doubt = "This attempt was kept from an earlier run: the download no longer has it.";
    attempt.notes.push(Note::for_review(doubt.to_string()));
    attempt
}

/// Without this, handing late work in again as a plain folder would clear its penalty.
fn inherit_time(attempt: &mut Submission, before: &Submission) {
    attempt.earlier_stamp =
        if before.stamp.is_a_time() { before.stamp } else { before.earlier_stamp };
    let is_unchanged = attempt.sources == before.sources;
    if attempt.stamp == Stamp::Unknown && (is_unchanged || before.stamp == Stamp::FlaggedLate) {
        attempt.stamp = before.stamp;
    }
}
