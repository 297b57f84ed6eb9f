//! Each student's work as intake found it, path by path. It is stored, so fields keep their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::common::moment::Stamp;
use crate::platforms::intake::{self, Class, Expected, Person, Platform, Student, Submission};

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
    /// False once the student is gone from that path, or a newer download has taken its place.
    pub is_current: bool,
    /// Whether it is all of their work. If not, it takes what it lacks from the version before.
    pub is_whole: bool,
    pub platform: Platform,
    pub people: Vec<Person>,
    pub attempts: Vec<Submission>,
}

impl Version {
    pub fn is_an_older_graders(&self) -> bool {
        self.from.as_os_str().is_empty()
    }

    pub fn has_the_work_of(&self, other: &Self) -> bool {
        let is_alike = |(one, other): (&Submission, &Submission)| {
            one.stamp == other.stamp && one.sources == other.sources
        };
        self.attempts.len() == other.attempts.len()
            && self.attempts.iter().zip(&other.attempts).all(is_alike)
    }
}

impl Received {
    /// Adds a student of whom an older grader kept only their marks.
    pub fn add_old_row(&mut self, student: Student, platform: Platform, row: serde_json::Value) {
        let Student { id, people, attempts } = student;
        let from = PathBuf::new();
        let version = Version {
            from,
            id: id.clone(),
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

    /// The paths that the work came from.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let all = self.0.values_mut().flat_map(|work| &mut work.versions);
        all.map(|version| &mut version.from).filter(|path| path.is_absolute())
    }

    /// Forgets all work but what came from `path`.
    pub fn keep_only(&mut self, path: &Path) {
        self.0.retain(|_, work| {
            work.versions.retain(|version| version.from == path);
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
    pub(super) fn people(&self) -> Vec<Student> {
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
        let newer = |earlier: Vec<Submission>, version: &Version| {
            let before = earlier.last().cloned();
            let mut attempts = match version.is_whole {
                true => version.attempts.clone(),
                false => intake::add_later(earlier, &version.attempts, version.platform, expected),
            };
            attempts.iter_mut().for_each(|attempt| attempt.finish(expected));
            if let (Some(last), Some(before)) = (attempts.last_mut(), before) {
                inherit_time(last, &before);
            }
            attempts
        };
        self.versions.iter().fold(Vec::new(), newer)
    }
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
