//! Which commits of a branch can count.
//!
//! A commit is an attempt once it has more than the starter or the course's template. Commits are
//! sorted into days of lateness, of which day 0 is all that is on time, and each day ends with a
//! last commit.

use std::collections::{BTreeSet, HashSet};

use jiff::Timestamp;
use rust_decimal::Decimal;

use super::template::Template;
use crate::common::moment::Stamp;
use crate::course::{Attempt, Late};
use crate::platforms::intake::{Branch, CommitLog, Expected, Note, Submission};
use crate::platforms::records::{GivenTime, days_late};

/// For the best attempt, so many different versions of each day are tried, the newest first.
const MOST_TRIED: usize = 50;
/// Of lines of work that were not yet merged, so many are looked at.
const MOST_LINES: usize = 20;
/// As git shortens a hash.
pub const SHORT: usize = 7;

pub const NAME_IT: &str =
    "To say which commit counts and when it came, use --times with a column Commit.";

/// All that one student's choice depends on, besides the branch.
pub struct Terms<'a> {
    pub attempt: Attempt,
    pub late: &'a Late,
    /// With any extension.
    pub due: Option<Timestamp>,
    /// In order. They beat the commits' dates.
    pub given: &'a [GivenTime],
}

impl Terms<'_> {
    pub fn day(&self, moment: Timestamp) -> u64 {
        self.due.map_or(0, |due| days_late(self.late, due, moment))
    }

    pub fn day_of(&self, attempt: &Submission) -> u64 {
        attempt.time().map_or(0, |time| self.day(time))
    }

    /// Equal terms give the same choice.
    pub fn key(&self) -> String {
        let Self { attempt, late, due, given } = self;
        let days = (late.hours_per_day, late.max_days, late.percent_after_max_days);
        format!("{attempt:?} {due:?} {} {days:?} {given:?}", late.grace_minutes)
    }

    pub fn names_commits(&self) -> bool {
        self.given.iter().any(|time| !time.commit.is_empty())
    }

    /// Whether the last commit counts whatever came before it, if none is dated after `latest`.
    pub fn take_the_last(&self, latest: Timestamp) -> bool {
        let wants_it = matches!(self.attempt, Attempt::Last | Attempt::LastOnTime);
        self.day(latest) == 0 && !self.names_commits() && (wants_it || !self.given.is_empty())
    }

    /// The `last` commit as the only attempt. A time that was given is put on it later.
    pub fn only(&self, mut last: Submission, date: Timestamp) -> Submission {
        last.stamp = if self.given.is_empty() { Stamp::At(date) } else { Stamp::Unknown };
        self.say_whose_time(last)
    }

    fn say_whose_time(&self, mut attempt: Submission) -> Submission {
        if let Some(commit) = &mut attempt.commit {
            commit.has_its_date = self.given.is_empty();
            commit.has_a_given_time = !self.given.is_empty();
        }
        attempt
    }
}

/// The attempts that can count, oldest first, and the doubts about them. Where the terms name
/// commits, `branch` has only those.
pub fn choose(
    branch: &Branch,
    history: &CommitLog,
    terms: &Terms,
    template: &Template,
    expected: &Expected,
) -> (Vec<Submission>, Vec<String>) {
    let templates = &template.gists(branch, expected);
    let chooser = Chooser { branch, terms, templates, expected };
    match terms.given.last() {
        Some(_) if terms.names_commits() => (chooser.by_the_rule(), Vec::new()),
        Some(given) => {
            let last = terms.only(chooser.attempt(0), given.moment);
            let doubt = chooser.doubt_given(&last, given.moment);
            (vec![last], doubt.into_iter().chain(history.others.doubt.clone()).collect())
        }
        None => {
            let mut attempts = chooser.by_the_rule();
            chooser.doubt_the_start(&mut attempts[0], history, template);
            let doubts = chooser.doubts(&attempts, history);
            (attempts, doubts)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Chooser<'a, 'e> {
    pub branch: &'a Branch,
    pub terms: &'a Terms<'a>,
    /// The gist of each version of the course's template.
    pub templates: &'a HashSet<String>,
    pub expected: &'a Expected<'e>,
}

impl Chooser<'_, '_> {
    /// There is at least one.
    pub fn by_the_rule(&self) -> Vec<Submission> {
        let all = 0..self.branch.commits.len();
        let days: BTreeSet<u64> = all.clone().map(|place| self.day(place)).collect();
        let mut ends = days.iter().filter_map(|&day| self.at_the_end_of(day));
        let mut chosen = match self.terms.attempt {
            Attempt::LastOnTime => Vec::from_iter(ends.next()),
            // A late commit that changes none of the work does not make it late.
            Attempt::Last => Vec::from_iter(ends.next_back().map(|last| {
                ends.rev().take_while(|earlier| is_the_same(earlier, &last)).last().unwrap_or(last)
            })),
            Attempt::First => Vec::from_iter(all.rev().find_map(|place| self.begun(place))),
            Attempt::Best => self.different_ones(&days),
        };
        let has_work = !chosen.is_empty();
        if !has_work {
            let first = days.first().copied().unwrap_or_default();
            chosen.push(self.attempt(self.last_ones(first)[0]));
        }
        if !has_work || self.terms.attempt == Attempt::LastOnTime {
            let last = self.attempt(0);
            let has_later_work = !last.sources.is_empty() && !is_the_same(&last, &chosen[0]);
            chosen[0].commit.iter_mut().for_each(|commit| commit.has_later_work = has_later_work);
        }
        chosen
    }

    pub fn day(&self, index: usize) -> u64 {
        self.terms.day(self.branch.commits[index].time)
    }

    pub fn attempt(&self, index: usize) -> Submission {
        self.terms.say_whose_time(self.branch.attempt(index, self.expected))
    }

    /// The commit at `index`, unless it certainly has no work in it.
    fn begun(&self, index: usize) -> Option<Submission> {
        Some(self.attempt(index)).filter(|attempt| self.may_be_work(attempt))
    }

    pub fn may_be_work(&self, attempt: &Submission) -> bool {
        let is_in_doubt = attempt.unreadable.is_some() || attempt.notes.iter().any(|it| it.holds);
        is_in_doubt
            || (attempt.is_begun(self.expected) && !self.templates.contains(&attempt.gist()))
    }

    /// The commits of this day or before that no other of them follows, the newest first.
    fn last_ones(&self, day: u64) -> Vec<usize> {
        let (mut is_followed, mut last) = (vec![false; self.branch.commits.len()], Vec::new());
        for (index, commit) in self.branch.commits.iter().enumerate() {
            if is_followed[index] || self.day(index) <= day {
                last.extend((!is_followed[index]).then_some(index));
                commit.parents.iter().for_each(|&parent| is_followed[parent] = true);
            }
        }
        last
    }

    pub fn at_the_end_of(&self, day: u64) -> Option<Submission> {
        let mut ends = self.last_ones(day);
        ends.truncate(MOST_LINES);
        // A line that changed only a README brings nothing to the merge.
        for place in ends.clone().into_iter().rev() {
            let adds_to = |&other: &usize| {
                other == place || self.branch.has_work_of_its_own(place, other, self.expected)
            };
            if !ends.iter().all(adds_to) {
                ends.retain(|&end| end != place);
            }
        }
        let mut lines = ends.into_iter().filter_map(|place| self.begun(place));
        let mut newest = lines.next()?;
        if let Some(other) = lines.find(|other| other.sources != newest.sources) {
            let (own, other) = (short(&newest), short(&other));
            newest.notes.push(Note::holding(format!(
                "The commits {own} and {other} have different work, and were merged only after the \
                 deadline. The newer, {own}, was marked. {NAME_IT}"
            )));
        }
        Some(newest)
    }

    /// Each version of the work once, on the first day that has it. The oldest comes first.
    fn different_ones(&self, days: &BTreeSet<u64>) -> Vec<Submission> {
        let late = self.terms.late;
        let earns_nothing = |day: u64| {
            day > u64::from(late.max_days) && late.percent_after_max_days >= Decimal::ONE_HUNDRED
        };
        let (mut chosen, mut seen, mut has_untried) = (Vec::new(), HashSet::new(), false);
        for &day in days {
            let places = (0..self.branch.commits.len()).filter(|&place| self.day(place) == day);
            let is_new = |one: &Submission| {
                seen.insert((one.sources.fingerprint(), one.faults().join("\n")))
            };
            let mut new = places.filter_map(|place| self.begun(place)).filter(is_new);
            let most = if earns_nothing(day) { usize::from(chosen.is_empty()) } else { MOST_TRIED };
            let tried: Vec<Submission> = new.by_ref().take(most).collect();
            has_untried |= most == MOST_TRIED && new.next().is_some();
            chosen.extend(tried.into_iter().rev());
        }
        let commits = chosen.iter_mut().flat_map(|attempt| &mut attempt.commit);
        commits.for_each(|commit| commit.has_untried = has_untried);
        chosen
    }
}

/// Whether they would get the same mark at the same time.
pub fn is_the_same(one: &Submission, other: &Submission) -> bool {
    one.sources == other.sources && one.faults() == other.faults()
}

pub fn short(attempt: &Submission) -> &str {
    attempt.hash().map_or("", |hash| &hash[..SHORT])
}
