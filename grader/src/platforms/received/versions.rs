//! Each student's work as intake found it. It is stored, so fields keep their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::common::moment::Stamp;
use crate::common::sources::Sources;
use crate::platforms::intake::{
    self, Class, CommitLog, Expected, Person, Places, Platform, Student, Submission,
};

/// Everyone in the results, by id.
#[derive(Default, Serialize, Deserialize)]
pub struct Received(pub(super) BTreeMap<String, Work>);

/// One student's work.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Work {
    /// Oldest first. The last counts, and there is at least one.
    pub versions: Vec<Version>,
    /// Why another version may be the one that should count.
    pub doubt: Option<String>,
}

/// What one path held for one student.
#[derive(Serialize, Deserialize)]
pub(super) struct Version {
    /// The path that was marked, and the place within it. That is empty for a single submission.
    pub from: PathBuf,
    pub place: String,
    /// What the submission is called there.
    pub id: String,
    /// When it was saved, if it came with most of the class.
    pub saved: Option<SystemTime>,
    /// Whether only `--student` said whose it is.
    pub was_named: bool,
    /// Whether the instructor went back to it, from later work.
    #[serde(default)]
    pub was_chosen: bool,
    /// Whether it is all of their work. If not, it takes what it lacks from the version before.
    pub is_whole: bool,
    /// Whether most of its download was for another assignment.
    #[serde(default)]
    pub came_with_another_week: bool,
    pub platform: Platform,
    pub people: Vec<Person>,
    pub attempts: Vec<Submission>,
    /// For a clone. Its commits count in place of `attempts`, which has only the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history: Option<CommitLog>,
    /// The fingerprint of work whose files are not here.
    pub known_only_as: Option<String>,
}

impl Version {
    pub fn of(Student { id, people, attempts }: Student, platform: Platform) -> Self {
        let (from, place, saved, was_named, was_chosen, is_whole, known_only_as) =
            Default::default();
        Self {
            from,
            place,
            id,
            saved,
            was_named,
            was_chosen,
            is_whole,
            came_with_another_week: false,
            platform,
            people,
            attempts,
            history: None,
            known_only_as,
        }
    }

    pub fn location(&self) -> PathBuf {
        self.from.join(&self.place)
    }

    /// The last commit of a clone.
    pub fn head(&self) -> Option<&str> {
        self.history.as_ref().map(|history| &*history.head)
    }

    /// Whether a platform says when each attempt came.
    pub fn is_timed(&self) -> bool {
        self.attempts.iter().all(|attempt| attempt.stamp.is_a_time())
    }
}

impl Received {
    /// Adds a student whose work is known only by its fingerprint.
    pub fn add_without_work(&mut self, student: Student, platform: Platform, fingerprint: String) {
        let version = Version {
            is_whole: true,
            known_only_as: Some(fingerprint),
            ..Version::of(student, platform)
        };
        self.0.insert(version.id.clone(), Work { versions: vec![version], doubt: None });
    }

    /// Whether this student's work is still known only so.
    pub fn is_without_work(&self, id: &str) -> bool {
        self.0
            .get(id)
            .and_then(|work| work.versions.last())
            .is_some_and(|last| last.known_only_as.is_some())
    }

    /// Whether the work that counts came in a download that was mostly for another assignment.
    pub fn came_with_another_week(&self, id: &str) -> bool {
        let last = self.0.get(id).and_then(|work| work.versions.last());
        last.is_some_and(|last| last.came_with_another_week)
    }

    /// All that this student has ever handed in.
    pub fn sources_of(&self, id: &str) -> impl Iterator<Item = &Sources> {
        let versions = self.0.get(id).into_iter().flat_map(|work| &work.versions);
        versions.flat_map(|version| &version.attempts).map(|attempt| &attempt.sources)
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.contains_key(id)
    }

    fn versions(&self) -> impl Iterator<Item = &Version> {
        self.0.values().flat_map(|work| &work.versions)
    }

    /// Every id that a submission has had.
    pub fn ids(&self) -> BTreeSet<String> {
        self.versions().map(|version| &version.id).chain(self.0.keys()).cloned().collect()
    }

    /// Where students were found, in `path` and in others.
    pub fn places(&self, path: &Path) -> Places {
        let mut places = Places::default();
        for version in self.versions().filter(|version| !version.place.is_empty()) {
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

    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Sources> {
        let all = self.0.values_mut().flat_map(|work| &mut work.versions);
        let attempts = all.flat_map(|Version { attempts, history, .. }| {
            let commits = history.iter_mut().flat_map(|CommitLog { choice, formers, .. }| {
                let formers = formers.iter_mut().flat_map(|former| &mut former.attempts);
                choice.attempts.iter_mut().chain(formers)
            });
            attempts.iter_mut().chain(commits)
        });
        attempts.map(|attempt| &mut attempt.sources)
    }

    /// Each doubt about which work counts, with the student's id.
    pub fn doubts(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().flat_map(|(id, work)| {
            let history = work.versions.last().and_then(|last| last.history.as_ref());
            let lists = history.map(|it| [&it.doubts, &it.choice.doubts, &it.passing_doubts]);
            work.doubt.iter().chain(lists.into_iter().flatten().flatten()).map(move |it| (id, it))
        })
    }

    /// Everyone, with the work that counts.
    pub fn class(&self, expected: &Expected) -> Class {
        let versions = self.0.values().flat_map(|work| work.versions.iter().rev());
        let platform =
            versions.map(|version| version.platform).find(|&one| one != Platform::Folders);
        let mut students = self.people();
        for (student, work) in students.iter_mut().zip(self.0.values()) {
            student.attempts = work.attempts(expected);
        }
        Class::of(platform.unwrap_or(Platform::Folders), students)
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
            ([new], [old, ..]) if new.is_anonymous() && !old.is_anonymous() => known,
            ([new], [old]) if !version.is_whole => vec![new.filled_from(old)],
            _ => version.people.clone(),
        };
        self.versions.iter().fold(Vec::new(), newer)
    }

    fn attempts(&self, expected: &Expected) -> Vec<Submission> {
        // Work with no time takes the place of those in `timed` only until another download comes.
        let (mut attempts, mut timed): (Vec<Submission>, Vec<Submission>) = Default::default();
        for version in &self.versions {
            // A clone is all of the work.
            if let Some(CommitLog { choice, .. }) = &version.history {
                let own =
                    if choice.attempts.is_empty() { &version.attempts } else { &choice.attempts };
                (attempts, timed) = (own.clone(), Vec::new());
                attempts.iter_mut().for_each(|attempt| attempt.finish(expected));
                continue;
            }
            let (own, platform, before) =
                (&version.attempts, version.platform, attempts.last().cloned());
            if let Some(chosen) =
                own.last().and_then(Submission::time).filter(|_| version.was_chosen)
            {
                attempts.retain(|one| one.time() <= Some(chosen));
                timed.retain(|one| one.time() <= Some(chosen));
            }
            attempts = match (version.is_whole, version.is_timed()) {
                (true, true) => {
                    intake::merge_timed(std::mem::take(&mut timed), own, platform, expected)
                }
                (true, false) => own.clone(),
                (false, _) => intake::add_later(attempts, own, platform, expected),
            };
            if version.is_timed() {
                timed.retain(|old| attempts.iter().all(|one| one.stamp != old.stamp));
                timed.extend_from_slice(&attempts);
            }
            attempts.iter_mut().for_each(|attempt| attempt.finish(expected));
            if let (Some(last), Some(before)) = (attempts.last_mut(), before) {
                inherit_time(last, &before);
            }
        }
        // Feedback goes to the newest address that a platform gave, also for work that came by
        // mail. Work that only `--student` gave them may bear another student's.
        let own = self.versions.iter().filter(|version| !version.was_named);
        let addresses = own.flat_map(|version| &version.attempts).map(|one| &one.return_address);
        if let Some(last) = attempts.last_mut() {
            last.return_address =
                addresses.rev().find(|one| one.is_known()).cloned().unwrap_or_default();
        }
        attempts
    }
}

/// Without this, handing late work in again as a plain folder would clear its penalty.
fn inherit_time(attempt: &mut Submission, before: &Submission) {
    attempt.earlier_stamp =
        if before.stamp.is_a_time() { before.stamp } else { before.earlier_stamp };
    // A commit's date must not stand in the way of a time that is given.
    let is_unchanged = attempt.sources == before.sources && before.commit.is_none();
    if attempt.stamp == Stamp::Unknown && (is_unchanged || before.stamp == Stamp::FlaggedLate) {
        attempt.stamp = before.stamp;
    }
}
