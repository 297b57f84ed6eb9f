//! Adds what one run has read to what was there, and says what that changed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::versions::{Received, Version, Work};
use super::{namesakes, owners};
use crate::platforms::intake::{Class, Platform, Student, Submission};
use crate::platforms::records::Records;

/// What one run has read.
pub struct Arrival<'a> {
    pub class: Class,
    /// Where it was read from, in full.
    pub path: &'a Path,
    /// Whose it is, if the instructor said.
    pub student: Option<&'a str>,
}

/// What a run did to the list of students. Each list has ids.
#[derive(Default)]
pub struct Changes {
    /// Empty if there was nobody before.
    pub added: Vec<String>,
    pub updated: Vec<String>,
    /// What a submission is called in the path, and whose it was taken to be.
    pub matched: Vec<(String, String)>,
    /// Those whose work in the path was replaced before, and where the work that counts came from.
    pub outdated: Vec<(String, PathBuf)>,
    /// Those who have a later attempt than any in the path.
    pub ahead: Vec<String>,
    /// Those whose folder is still in the path, though it was not read as a submission. They stay.
    pub unread: Vec<String>,
    /// Those who were in the path, and are now nowhere.
    pub gone: Vec<String>,
    /// Those who are not in the path, and stay.
    pub kept: Vec<String>,
}

impl Received {
    pub fn update(&mut self, arrival: Arrival, records: &Records) -> Result<Changes> {
        let Arrival { mut class, path, student } = arrival;
        let owners = match student {
            None => {
                let owners = owners::find(self, &class, path, records)?;
                namesakes::check(self, &class, path, &owners)?;
                owners
            }
            Some(key) => {
                let (shown, count) = (path.display(), class.students.len());
                ensure!(count == 1, "--student is for one submission, but {shown} holds {count}");
                vec![Some(owners::named(self, key, "--student", records)?)]
            }
        };
        let present: HashSet<String> = owners.iter().flatten().cloned().collect();
        let replaced =
            if class.is_single { HashSet::new() } else { self.paths_covered_by(&present) };
        let mut changes = Changes::default();
        let was_empty = self.0.is_empty();
        self.drop_the_gone(path, &present, &mut changes);

        for (Student { id, people, attempts }, owner) in class.students.into_iter().zip(owners) {
            let is_whole = class.platform != Platform::Folders && !class.is_single;
            let (from, platform) = (path.to_path_buf(), class.platform);
            let mut version = Version {
                from,
                id: id.clone(),
                place: class.places.remove(&id).unwrap_or_default(),
                was_named: student.is_some() && owner.as_ref() != Some(&id),
                displaced: Vec::new(),
                is_current: true,
                is_whole,
                platform,
                people,
                attempts,
            };
            let Some(owner) = owner else {
                changes.added.extend((!was_empty).then(|| id.clone()));
                self.0.insert(id, Work { versions: vec![version], old_row: None });
                continue;
            };
            let work = self.0.entry(owner.clone()).or_default();
            let named =
                work.versions.iter().find(|old| old.was_named && old.from == path && old.id == id);
            if let Some(named) = named.filter(|_| student.is_none()) {
                ensure!(
                    named.has_the_work_of(&version),
                    "{} has changed since --student gave it to {owner}. Say whose it is now, with --student.",
                    path.join(&version.place).components().as_path().display()
                );
                version.was_named = true;
            }
            let is_behind = work.has_a_later_attempt_than(&version);
            let is_unchanged = match (work.old_row.take(), version.attempts.last()) {
                (Some(row), Some(last)) => row["fingerprint"] == last.sources.fingerprint(),
                _ => work.counts(&version),
            };
            let newer = work.add(version, class.is_single, &replaced);
            if is_behind {
                changes.ahead.push(owner.clone());
            } else if let Some(newer) = newer {
                changes.outdated.push((owner.clone(), newer));
            } else if !is_unchanged {
                changes.updated.push(owner.clone());
            }
            changes.matched.extend((owner != id).then_some((id, owner)));
        }
        Ok(changes)
    }

    /// Takes out the student whom `key` names, and returns their id.
    pub fn remove(&mut self, key: &str, records: &Records) -> Result<String> {
        let id = owners::named(self, key, "--remove", records)?;
        self.0.remove(&id);
        Ok(id)
    }

    /// The paths whose students are all `present`. A path that has them all is a newer download.
    /// An older grader did not record who had left, so most of its students are enough.
    fn paths_covered_by(&self, present: &HashSet<String>) -> HashSet<PathBuf> {
        let mut counts: HashMap<&Path, (usize, usize)> = HashMap::new();
        for (id, work) in &self.0 {
            for version in work.versions.iter().filter(|version| version.is_current) {
                let (here, all) = counts.entry(&version.from).or_default();
                (*here, *all) = (*here + usize::from(present.contains(id)), *all + 1);
            }
        }
        counts.retain(|path, &mut (here, all)| {
            here == all || (!path.is_absolute() && 2 * here > all)
        });
        counts.into_keys().map(Path::to_path_buf).collect()
    }

    /// A student who is gone from `path` leaves, unless another path has them too.
    fn drop_the_gone(&mut self, path: &Path, present: &HashSet<String>, changes: &mut Changes) {
        self.0.retain(|id, work| {
            if present.contains(id) {
                return true;
            }
            if work.is_still_in(path) {
                changes.unread.push(id.clone());
            } else if work.has_one_from(path) {
                let within =
                    work.versions.iter_mut().filter(|version| version.from.starts_with(path));
                within.for_each(|version| version.is_current = false);
            }
            let stays = work.versions.iter().any(|version| version.is_current);
            if stays { &mut changes.kept } else { &mut changes.gone }.push(id.clone());
            stays
        });
    }
}

impl Work {
    fn has_one_from(&self, path: &Path) -> bool {
        self.versions.iter().any(|version| version.from == path)
    }

    fn is_still_in(&self, path: &Path) -> bool {
        let is_there = |place: &str| {
            let endings = ["", ".zip", ".tar", ".tar.gz", ".tgz"];
            endings.iter().any(|ending| path.join(format!("{place}{ending}")).exists())
        };
        self.versions.iter().any(|version| {
            version.is_current
                && version.from == path
                && !version.place.is_empty()
                && is_there(&version.place)
        })
    }

    fn has_a_later_attempt_than(&self, version: &Version) -> bool {
        let all = self.versions.iter().flat_map(Version::all_attempts);
        let latest = all.filter(|one| !one.sources.is_empty()).filter_map(Submission::time).max();
        version.is_timed() && latest > version.attempts.iter().filter_map(Submission::time).max()
    }

    /// The place of the version whose work `version` only repeats.
    fn repeated_by(&self, version: &Version) -> Option<usize> {
        let is_here = |old: &Version| old.from == version.from;
        let find = |fits: &dyn Fn(&Version) -> bool| {
            self.versions.iter().rposition(|old| (old.is_current || is_here(old)) && fits(old))
        };
        // Running cargo in a student's folder does not make the work in it new.
        let has_faults = version.attempts.iter().any(|attempt| !attempt.faults().is_empty());
        let has_them_all = |old: &Version| version.is_timed() && old.has_every_attempt_of(version);
        find(&|old| old.has_the_work_of(version))
            .or_else(|| find(&|old| has_faults && is_here(old) && old.has_the_sources_of(version)))
            .or_else(|| find(&|old| old.has_the_sources_of(version)))
            .or_else(|| self.versions.iter().rposition(has_them_all))
    }

    /// Whether the work in `version` is what counts already.
    fn counts(&self, version: &Version) -> bool {
        self.versions.last().is_some_and(|last| last.has_the_work_of(version))
    }

    /// Puts a version in its place, which is last. But a class that still has the work which
    /// a resubmission replaced must not bring it back: then the resubmission's path is returned.
    fn add(
        &mut self,
        mut version: Version,
        is_single: bool,
        replaced: &HashSet<PathBuf>,
    ) -> Option<PathBuf> {
        let path = version.from.clone();
        // A folder that was changed where it stands in a plain class is all of the work.
        version.is_whole |= self.versions.iter().any(|old| {
            old.platform == Platform::Folders
                && !old.is_an_older_graders()
                && old.from != path
                && path.starts_with(&old.from)
        });
        // Marking a folder again reads all that is in it.
        let is_again = self.has_one_from(&path);
        let is_read_again = |old: &Version| is_again && old.from.starts_with(&path);

        let may_be_outdated = !is_single
            && !self.counts(&version)
            && !self.versions.last().is_some_and(is_read_again);
        let same = self.repeated_by(&version);
        let overwritten = self.versions.iter().filter(|old| old.from == path);
        let is_lacking = |old: &&Submission| {
            old.stamp.is_a_time() && version.attempts.iter().all(|one| one.stamp != old.stamp)
        };
        version.displaced =
            overwritten.flat_map(Version::all_attempts).filter(is_lacking).cloned().collect();
        let place = same.filter(|_| may_be_outdated).map_or(self.versions.len(), |same| same + 1);
        let mut later = self.versions.split_off(place);
        later.retain(|old| !is_read_again(old));

        for old in self.versions.iter_mut().filter(|old| replaced.contains(&old.from)) {
            old.is_current = false;
            if old.is_an_older_graders() && old.platform == Platform::Folders {
                // These came from a roster, which may have been corrected since.
                old.people.clear();
            }
        }
        self.versions.retain(|old| {
            !is_read_again(old)
                && (old.is_current || !old.displaced.is_empty() || !old.has_the_work_of(&version))
        });
        let newer = later.last().map(|last| last.from.clone());
        self.versions.push(version);
        self.versions.extend(later);
        newer
    }
}
