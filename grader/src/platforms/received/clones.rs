//! Clones among a student's versions: which is the newer, and keeping the right commits of it.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;

use super::commits::{self, SHORT, Terms};
use super::rewritten;
use super::template::Shared;
use super::versions::{Received, Version, Work};
use crate::common::{interrupt, text};
use crate::course::Course;
use crate::platforms::intake::{Branch, Choice, CommitLog, Expected, Reopener, Submission};
use crate::platforms::records::{GivenTime, Records};

impl Received {
    /// Keeps those commits of each clone that can count, by the dates as they now are. A clone is
    /// read again only if its last commit will not do, and the dates are new to it.
    pub fn choose_commits(
        &mut self,
        course: &Course,
        records: &Records,
        own: &[&Path],
        expected: &Expected,
    ) -> Result<()> {
        if self.0.values().all(|work| work.clone_that_counts().is_none()) {
            return Ok(());
        }
        let mut students = self.people();
        let dates = records.apply(course, &mut students)?;
        let mut reopener = Reopener::new(own, expected);
        let shared = Shared::of(self.0.values().filter_map(Work::clone_that_counts));
        for student in &students {
            interrupt::check()?;
            let terms = Terms {
                attempt: course.submissions.attempt,
                late: &course.late,
                due: dates.due(course, student),
                given: dates.given.get(&student.id).map_or(&[], Vec::as_slice),
            };
            let Some(version) = self.0[&student.id].clone_that_counts() else { continue };
            let choice = version.choose(&terms, &shared, expected, |history| {
                let Version { from, place, id, .. } = version;
                reopener.open(from, place, id, || self.places(from), history)
            });
            let last = self.0.get_mut(&student.id).and_then(|work| work.versions.last_mut());
            last.into_iter().zip([choice]).for_each(|(last, choice)| last.take(choice, &terms));
        }
        Ok(())
    }
}

impl Version {
    /// Gives `None` if the choice that is kept must stand.
    fn choose(
        &self,
        terms: &Terms,
        shared: &Shared,
        expected: &Expected,
        open: impl FnOnce(&CommitLog) -> Option<Branch>,
    ) -> Option<Choice> {
        let (history, last) = (self.history.as_ref()?, self.attempts.last()?);
        let template = shared.template(history);
        let keys = (terms.key(), template.key());
        if (&history.choice.terms, &history.choice.template) == (&keys.0, &keys.1) {
            return None;
        }
        let takes_the_last = terms.take_the_last(history.latest);
        let is_needed = !takes_the_last || !history.others.heads.is_empty();
        let branch = is_needed.then(|| open(history)).flatten();
        let only_the_last = |doubt: Option<String>| {
            (vec![terms.only(last.clone(), history.time)], Vec::from_iter(doubt))
        };
        let choose = |branch: Branch| commits::choose(&branch, history, terms, &template, expected);
        let (attempts, doubts) = match branch {
            _ if terms.names_commits() => match self.named(branch.as_ref(), terms, expected) {
                Ok(named) => choose(Branch::of_attempts(named, expected)?),
                Err(_) if branch.is_none() => return None,
                Err(doubt) => only_the_last(Some(doubt)),
            },
            Some(branch) => choose(branch),
            None if takes_the_last => only_the_last(history.others.doubt.clone()),
            None => return None,
        };
        Some(Choice { terms: keys.0, template: keys.1, attempts, doubts })
    }

    /// The commits that the instructor has named, each with its time. The last comes first.
    fn named(
        &self,
        clone: Option<&Branch>,
        terms: &Terms,
        expected: &Expected,
    ) -> Result<Vec<(Submission, Timestamp)>, String> {
        let find = |start: &str| {
            if start.len() < SHORT {
                return self.attempts.last().filter(|_| start.is_empty()).cloned();
            }
            let stored = self.history.iter().flat_map(|history| {
                let formers = history.formers.iter().flat_map(|former| &former.attempts);
                history.choice.attempts.iter().chain(formers)
            });
            let is_it = |one: &&Submission| one.hash().is_some_and(|it| it.starts_with(start));
            let stored = || self.attempts.iter().chain(stored).find(is_it).cloned();
            clone.and_then(|clone| clone.find(start, expected)).or_else(stored)
        };
        let named = |GivenTime { moment, commit }: &GivenTime| {
            find(commit).map(|found| (found, *moment)).ok_or_else(|| {
                format!(
                    "The times name the commit \"{}\", which the clone does not have. Fetch it, or \
                     correct the hash, which needs at least {SHORT} characters.",
                    text::shorten(commit, 64)
                )
            })
        };
        terms.given.iter().rev().map(named).collect()
    }

    fn take(&mut self, choice: Option<Choice>, terms: &Terms) {
        let Some(history) = &mut self.history else { return };
        choice.into_iter().for_each(|choice| history.choice = choice);
        if history.choice.attempts.is_empty() {
            let last = self.attempts.iter().map(|last| terms.only(last.clone(), history.time));
            history.choice.attempts = last.collect();
        }
        let stale = (history.choice.terms != terms.key()).then(|| {
            "Another commit may count under the dates as they are now, but the clone is no longer \
             where it was. Mark it again."
                .to_string()
        });
        history.passing_doubts =
            stale.into_iter().chain(rewritten::doubt(history, terms)).collect();
        rewritten::note_late_arrivals(history, terms);
    }
}

impl Work {
    fn clone_that_counts(&self) -> Option<&Version> {
        self.versions.last().filter(|last| last.history.is_some())
    }

    /// Where one clone goes after another. It is the newest, unless it lies elsewhere and has only
    /// commits that were seen before.
    pub fn place_of_clone(&self, new: &Version) -> Option<usize> {
        let (last, history) = (self.clone_that_counts()?, new.history.as_ref()?);
        let is_an_old_copy = last.location() != new.location()
            && !history.has(&last.history.as_ref()?.head)
            && self.has_seen(history);
        Some(self.versions.len() - usize::from(is_an_old_copy))
    }

    fn has_seen(&self, new: &CommitLog) -> bool {
        self.versions.iter().flat_map(|old| &old.history).any(|old| old.has(&new.head))
    }

    /// Before a clone becomes the newest version: it notes what the one before had.
    pub fn hand_on(&self, new: &mut Version, is_asked_for: bool) {
        let before = self.versions.iter().rfind(|old| old.history.is_some());
        let has_moved = before.is_some_and(|old| old.location() != new.location());
        let old = before.and_then(|old| old.history.as_ref());
        let Some((old, new)) = old.zip(new.history.as_mut()) else { return };
        if old.head == new.head {
            new.seen = old.seen;
        } else if is_asked_for && has_moved && self.has_seen(new) {
            // The instructor has gone back to an older copy.
            return;
        }
        new.formers = rewritten::formers(old, new);
    }

    /// A clone that has been pulled needs no copy of what it was.
    pub fn drop_pulled(&mut self) {
        let Some(location) = self.clone_that_counts().map(Version::location) else { return };
        let last = self.versions.pop();
        self.versions.retain(|old| old.history.is_none() || old.location() != location);
        self.versions.extend(last);
    }
}
