//! Clones among a student's versions: which is the newer, and keeping the right commits of it.

use std::path::Path;

use anyhow::Result;

use super::commits::{self, SHORT, Terms};
use super::versions::{Received, Version, Work};
use crate::common::interrupt;
use crate::course::Course;
use crate::platforms::intake::{Branch, Choice, Expected, History, Lost, Reopener, Submission};
use crate::platforms::records::Records;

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
        for student in &students {
            interrupt::check()?;
            let terms = Terms {
                attempt: course.submissions.attempt,
                late: &course.late,
                due: dates.due(course, student),
                given: dates.given.get(&student.id).map_or(&[], Vec::as_slice),
            };
            let Some(version) = self.0[&student.id].clone_that_counts() else { continue };
            let choice = version.choose(&terms, expected, |history| {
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
        expected: &Expected,
        open: impl FnOnce(&History) -> Option<Branch>,
    ) -> Option<Choice> {
        let history = self.history.as_ref().filter(|it| it.choice.terms != terms.key())?;
        if terms.take_the_last(history.latest) {
            let attempts = vec![terms.only(self.attempts.last()?.clone(), history.time)];
            return Some(Choice { terms: terms.key(), attempts, doubts: Vec::new() });
        }
        Some(commits::choose(open(history)?, terms, history.seen, expected))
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
        history.passing_doubts = stale.into_iter().chain(rewritten(history, terms)).collect();
    }
}

/// A rewritten history is a doubt if it changes what counts, unless that may have been in time.
fn rewritten(history: &History, terms: &Terms) -> Option<String> {
    let day = |attempt: &Submission| attempt.time().map(|time| terms.day(time));
    let is_harmless = |lost: &Lost| {
        let was_open = terms.day(lost.seen) == 0;
        history.choice.attempts.iter().any(|new| {
            let is_as_it_was = new.sources.fingerprint() == lost.fingerprint
                && day(new) == lost.time.map(|time| terms.day(time));
            is_as_it_was || (was_open && day(new) == Some(0))
        })
    };
    let lost = history.lost.iter().find(|lost| terms.given.is_empty() && !is_harmless(lost))?;
    Some(format!(
        "The history has been rewritten since the commit {} was marked, and now has other work or \
         another date. It was marked as it now is.",
        &lost.hash[..SHORT]
    ))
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

    fn has_seen(&self, new: &History) -> bool {
        self.versions.iter().flat_map(|old| &old.history).any(|old| old.has(&new.head))
    }

    /// Before a clone becomes the newest version: it notes what it has lost of the one before.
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
        let counted = old.choice.attempts.iter().filter_map(|attempt| {
            let (hash, fingerprint) = (attempt.hash()?.to_string(), attempt.sources.fingerprint());
            Some(Lost { hash, fingerprint, time: attempt.time(), seen: old.seen })
        });
        let all = old.lost.iter().cloned().chain(counted);
        new.lost = all.filter(|lost| !new.has(&lost.hash)).collect();
    }

    /// A clone that has been pulled needs no copy of what it was.
    pub fn drop_pulled(&mut self) {
        let Some(location) = self.clone_that_counts().map(Version::location) else { return };
        let last = self.versions.pop();
        self.versions.retain(|old| old.history.is_none() || old.location() != location);
        self.versions.extend(last);
    }
}
