//! Adds what one run has read to what was there, and says what that changed.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::order::{MAY_BE_NEWER, Topic};
use super::versions::{Received, Version};
use super::{age, owners};
use crate::common::sources::Sources;
use crate::platforms::intake::{Class, Platform, Submission};
use crate::platforms::records::Records;

/// What one run has read.
pub struct Arrival<'a> {
    pub class: Class,
    /// Where it was read from, in full.
    pub path: &'a Path,
    /// The one student whose work is wanted from it, if the instructor said.
    pub student: Option<&'a str>,
    /// Whether most of it is for another assignment.
    pub is_another_weeks: bool,
    pub topic: &'a dyn Fn(&Sources) -> Topic,
}

/// What a run did to the list of students. Each list has ids.
#[derive(Default)]
pub struct Changes {
    /// Empty if there was nobody before.
    pub added: Vec<String>,
    pub updated: Vec<String>,
    /// What a submission is called in the path, and whose it was taken to be.
    pub matched: Vec<(String, String)>,
    /// Those of whom the path has only earlier work, and where the work that counts came from.
    pub outdated: Vec<(String, PathBuf)>,
    /// Those who are not in the path, and stay. With each, whether the path once had them.
    pub kept: Vec<(String, bool)>,
}

impl Received {
    pub fn update(&mut self, arrival: Arrival, records: &Records) -> Result<Changes> {
        let Arrival { mut class, path, student, is_another_weeks, topic } = arrival;
        let owners = owners::find(self, &mut class, path, student, records)?;
        let present: HashSet<&String> = owners.iter().flatten().collect();
        let mut changes = Changes::default();
        for (id, work) in self.0.iter().filter(|(id, _)| !present.contains(id)) {
            let was_here = student.is_none() && work.versions.iter().any(|old| old.from == path);
            changes.kept.push((id.clone(), was_here));
        }

        let (platform, is_single, was_empty) = (class.platform, class.is_single, self.0.is_empty());
        // A folder of a few resubmissions is no other download of the class.
        let is_dated =
            !is_single && (platform != Platform::Folders || 2 * present.len() >= self.0.len());
        let known = self.0.values().flat_map(|work| &work.versions).flat_map(|old| &old.attempts);
        let newest = newest_attachment(class.students.iter().flat_map(|one| &one.attempts));
        let is_the_newest = newest > newest_attachment(known);
        for (found, owner) in class.students.into_iter().zip(owners) {
            let (id, owner) = (found.id.clone(), owner.unwrap_or_else(|| found.id.clone()));
            let place = class.places.remove(&id).unwrap_or_default();
            let mut new = Version {
                from: path.to_path_buf(),
                saved: is_dated.then(|| age::saved(path, &place)).flatten(),
                place,
                history: class.histories.remove(&id),
                was_named: student.is_some() && is_single && owner != id,
                is_whole: platform != Platform::Folders && !is_single,
                came_with_another_week: is_another_weeks,
                ..Version::of(found, platform)
            };
            let work = self.0.entry(owner.clone()).or_default();
            let named = work.versions.iter().rfind(|old| old.was_named && old.from == path);
            if let Some(named) = named.filter(|_| student.is_none()) {
                ensure!(
                    named.has_the_work_of(&new),
                    "{} has changed since --student gave it to {owner}. Say whose it is now, with --student.",
                    path.display()
                );
                new.was_named = true;
            }
            // A plain class names nobody. These came from a roster, which may since have changed.
            let is_superseded = |old: &&mut Version| {
                old.from.as_os_str().is_empty() && old.platform == Platform::Folders && !is_single
            };
            work.versions.iter_mut().filter(is_superseded).for_each(|old| old.people.clear());

            // Another history may make another commit count, though it ends in the same work.
            let is_the_same = |last: &Version| {
                last.has_the_work_of(&new)
                    && last.head().zip(new.head()).is_none_or(|(a, b)| a == b)
            };
            let last = work.versions.last().map(|last| (is_the_same(last), last.from.clone()));
            work.make_way_for(&new, topic);
            let may_have_gone_back = is_the_newest
                && work.versions.iter().any(|old| new.order(old) == Some(Ordering::Less));
            let counts =
                work.add(new, student.is_some() || (is_single && platform == Platform::Folders));
            // On Canvas, a file that is handed in again keeps its old number.
            if may_have_gone_back && !counts {
                work.doubt = Some(MAY_BE_NEWER.into());
            }
            match last {
                None => changes.added.extend((!was_empty).then(|| id.clone())),
                Some((true, _)) => {}
                Some(_) if counts => changes.updated.push(owner.clone()),
                Some((_, from)) => changes.outdated.push((owner.clone(), from)),
            }
            changes.matched.extend((owner != id).then_some((id, owner)));
        }
        Ok(changes)
    }

    /// Takes out the student whom `key` names.
    pub fn remove(&mut self, key: &str, records: &Records) -> Result<()> {
        self.0.remove(&owners::named(self, key, "--remove", records)?);
        Ok(())
    }
}

fn newest_attachment<'a>(attempts: impl Iterator<Item = &'a Submission>) -> Option<u64> {
    attempts.flat_map(|attempt| attempt.return_address.attachment_ids()).max()
}
