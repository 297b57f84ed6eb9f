//! Which commits of a branch can count.
//!
//! A commit is an attempt once it has more than the starter. Commits are sorted into days of
//! lateness, of which day 0 is all that is on time, and each day ends with a last commit.

use std::collections::{BTreeSet, HashSet};

use jiff::{SignedDuration, Timestamp};
use rust_decimal::Decimal;

use crate::common::moment::Stamp;
use crate::common::text;
use crate::course::{Attempt, Late};
use crate::platforms::intake::{Branch, Choice, Commit, Expected, Note, Submission};
use crate::platforms::records::{GivenTime, days_late};

/// For the best attempt, so many different versions of each day are tried, the newest first.
const MOST_TRIED: usize = 50;
/// Of lines of work that were not yet merged, so many are looked at.
const MOST_LINES: usize = 20;
/// Clocks differ by less than this.
const DRIFT: SignedDuration = SignedDuration::from_mins(10);
/// Before the deadline a run is only a trial, whose dates may be made up.
const TRIAL: SignedDuration = SignedDuration::from_hours(90 * 24);
/// As git shortens a hash.
pub const SHORT: usize = 7;

const NAME_IT: &str =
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

    /// Equal terms give the same choice.
    pub fn key(&self) -> String {
        let Self { attempt, late, due, given } = self;
        let days = (late.hours_per_day, late.max_days, late.percent_after_max_days);
        format!("{attempt:?} {due:?} {} {days:?} {given:?}", late.grace_minutes)
    }

    fn names_commits(&self) -> bool {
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
        last.commit.iter_mut().for_each(|commit| commit.has_its_date = self.given.is_empty());
        last
    }
}

/// `seen` is when the branch was read.
pub fn choose(mut branch: Branch, terms: &Terms, seen: Timestamp, expected: &Expected) -> Choice {
    let unknown =
        terms.names_commits().then(|| keep_named(&mut branch, terms.given).err()).flatten();
    let chooser = Chooser { branch: &branch, terms, expected };
    let (attempts, doubts) = match terms.given.last() {
        Some(given) if unknown.is_some() || !terms.names_commits() => {
            let last = terms.only(chooser.attempt(0), given.moment);
            let doubt = unknown.or_else(|| chooser.doubt_given(&last, given.moment));
            (vec![last], Vec::from_iter(doubt))
        }
        _ => {
            let attempts = chooser.by_the_rule();
            let doubts = chooser.doubts(&attempts, seen);
            (attempts, doubts)
        }
    };
    Choice { terms: terms.key(), attempts, doubts }
}

/// Leaves only the commits that the instructor has named, each at the time that was given for it.
fn keep_named(branch: &mut Branch, given: &[GivenTime]) -> Result<(), String> {
    let hashes: Vec<String> = branch.commits.iter().map(|commit| commit.id.to_string()).collect();
    let named = |(place, GivenTime { moment, commit }): (usize, &GivenTime)| {
        let is_clear = commit.is_empty() || commit.len() >= SHORT;
        let found = hashes.iter().position(|hash| is_clear && hash.starts_with(commit));
        let mut own = found.map(|found| branch.commits[found].clone()).ok_or_else(|| {
            let commit = text::shorten(commit, 64);
            format!("The times name the commit \"{commit}\", which the branch does not have.")
        })?;
        let parent = Some(place + 1).filter(|&next| next < given.len());
        (own.time, own.parents, own.is_cut) = (*moment, Vec::from_iter(parent), false);
        Ok(own)
    };
    branch.commits = given.iter().rev().enumerate().map(named).collect::<Result<_, String>>()?;
    Ok(())
}

struct Chooser<'a, 'e> {
    branch: &'a Branch,
    terms: &'a Terms<'a>,
    expected: &'a Expected<'e>,
}

impl Chooser<'_, '_> {
    /// There is at least one.
    fn by_the_rule(&self) -> Vec<Submission> {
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

    fn day(&self, place: usize) -> u64 {
        self.terms.day(self.branch.commits[place].time)
    }

    fn attempt(&self, place: usize) -> Submission {
        let mut attempt = self.branch.attempt(place, self.expected);
        attempt.commit.iter_mut().for_each(|it| it.has_its_date = self.terms.given.is_empty());
        attempt
    }

    /// The commit at `place`, unless it certainly has no work in it.
    fn begun(&self, place: usize) -> Option<Submission> {
        let attempt = self.attempt(place);
        let is_in_doubt = attempt.unreadable.is_some() || attempt.notes.iter().any(|it| it.holds);
        (is_in_doubt || attempt.is_begun(self.expected)).then_some(attempt)
    }

    /// The commits of this day or before that no other of them follows, the newest first.
    fn last_ones(&self, day: u64) -> Vec<usize> {
        let (mut is_followed, mut last) = (vec![false; self.branch.commits.len()], Vec::new());
        for (place, commit) in self.branch.commits.iter().enumerate() {
            if is_followed[place] || self.day(place) <= day {
                last.extend((!is_followed[place]).then_some(place));
                commit.parents.iter().for_each(|&parent| is_followed[parent] = true);
            }
        }
        last
    }

    fn at_the_end_of(&self, day: u64) -> Option<Submission> {
        let lines = self.last_ones(day).into_iter().take(MOST_LINES);
        let mut lines = lines.filter_map(|place| self.begun(place));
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

    /// A time without a commit is the last commit's, but may have been meant for an earlier one.
    fn doubt_given(&self, last: &Submission, given: Timestamp) -> Option<String> {
        let earlier = self.at_the_end_of(self.terms.day(given))?;
        (earlier.sources != last.sources).then(|| {
            format!(
                "The last commit was marked at the time that was given, but is dated later. That \
                 time may be meant for {}. {NAME_IT}",
                short(&earlier)
            )
        })
    }

    fn doubts(&self, chosen: &[Submission], seen: Timestamp) -> Vec<String> {
        let Terms { attempt: rule, due, late, .. } = *self.terms;
        let (commits, last) = (&self.branch.commits, self.attempt(0));
        let is_late = |commit: &Commit| self.terms.day(commit.time) > 0;
        // If the last commit's work was there on time, no date could have made the mark higher.
        let is_all_on_time = chosen.iter().any(|one| {
            is_the_same(one, &last) && one.time().is_some_and(|time| self.terms.day(time) == 0)
        });
        let needs_them_all = matches!(rule, Attempt::First | Attempt::Best);
        let is_missed = |commit: &Commit| needs_them_all || (is_late(commit) && !is_all_on_time);
        let cut = commits.iter().any(|commit| commit.is_cut && is_missed(commit)).then(|| {
            "The clone is shallow or damaged, and a commit that it lacks may be the one that \
             counts. Clone it again in full."
                .to_string()
        });

        let horizon = match due {
            Some(due) if seen < due => due.checked_add(TRIAL).unwrap_or(due),
            _ => seen + DRIFT,
        };
        let is_ahead = |commit: &&Commit| commit.time > horizon && is_late(commit);
        let future = commits.iter().find(is_ahead).filter(|_| !is_all_on_time).map(|commit| {
            let (hash, date) = (commit.id.to_hex_with_len(SHORT), late.show(commit.time));
            format!("The commit {hash} is dated in the future, {date}. {NAME_IT}")
        });

        let may_be_the_starter = |one: &&Submission| {
            one.commit.as_ref().is_some_and(|commit| commit.has_later_work)
                && one.has_all_its_stubs(self.expected)
        };
        let starter = chosen.iter().find(may_be_the_starter).map(|one| {
            format!(
                "The commit {} was marked, but may be only a starter, and later ones have work. \
                 {NAME_IT}",
                short(one)
            )
        });
        [cut, future, self.backdated(chosen), starter].into_iter().flatten().collect()
    }

    /// A commit cannot have been made before one that it follows.
    fn backdated(&self, chosen: &[Submission]) -> Option<String> {
        let commits = &self.branch.commits;
        let mut days = vec![0; commits.len()];
        for (place, commit) in commits.iter().enumerate().rev() {
            days[place] = commit.parents.iter().map(|&it| days[it]).fold(self.day(place), u64::max);
        }
        let hashes: HashSet<&str> = chosen.iter().filter_map(Submission::hash).collect();
        let is_odd = |&place: &usize| {
            days[place] > self.day(place) && hashes.contains(&*commits[place].id.to_string())
        };
        let hash = commits[(0..commits.len()).find(is_odd)?].id.to_hex_with_len(SHORT);
        Some(format!(
            "The commit {hash} follows one with a later date, so it may be later than it says. \
             {NAME_IT}"
        ))
    }
}

/// Whether they would get the same mark at the same time.
fn is_the_same(one: &Submission, other: &Submission) -> bool {
    one.sources == other.sources && one.faults() == other.faults()
}

fn short(attempt: &Submission) -> &str {
    attempt.hash().map_or("", |hash| &hash[..SHORT])
}
