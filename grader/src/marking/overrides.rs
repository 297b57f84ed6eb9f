//! The teaching team's last word, applied to the marks of a class.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, bail};

use super::decide::decide;
use super::faults::faults;
use super::marked::{Marked, Outcome};
use super::precedence::{Audience, Candidate};
use super::rules::Rule;
use super::seen::Seen;
use super::strays::hold_for_stray;
use super::work::Work;
use super::{members, numbering};
use crate::common::text;
use crate::course::Marks;
use crate::overrides::{Change, EVERYONE, Override, Overrides};
use crate::platforms::intake::{Person, Student};
use crate::platforms::records::Directory;

/// An overrides file, with each entry matched to whom it is about.
pub struct ClassOverrides<'a> {
    file: &'a Overrides,
    students: &'a [Student],
    /// By the place of the student. Each comes with the member whom it names, if it names one.
    own: Vec<Vec<(&'a Override, Option<usize>)>>,
    shared: Vec<&'a Override>,
    /// Those that match nobody.
    strays: Vec<&'a Override>,
}

/// How much of a class is being marked.
#[derive(Clone, Copy)]
pub enum Extent<'a> {
    /// All of it, but for these, who have handed in nothing.
    Whole { absent: &'a [Person] },
    /// An entry that matches nobody here may well be someone else's.
    Part,
}

impl<'a> ClassOverrides<'a> {
    /// Fails if an entry could be about two students, or two that were typed set the same marks.
    pub fn of(file: &'a Overrides, students: &'a [Student]) -> Result<Self> {
        let directory = Directory::of(students);
        let (mut own, mut shared, mut strays) =
            (vec![Vec::new(); students.len()], Vec::new(), Vec::new());
        for entry in &file.entries {
            if entry.student == EVERYONE {
                shared.push(entry);
                continue;
            }
            match members::find(&directory, students, &entry.student, &name(entry)) {
                Ok(found) if !found.is_empty() => {
                    found.into_iter().for_each(|(place, member)| own[place].push((entry, member)));
                }
                _ if !entry.stands() => {}
                Ok(_) => strays.push(entry),
                Err(ambiguous) => return Err(ambiguous),
            }
        }
        // Which test a number means is not known yet.
        let for_everyone: Vec<_> = shared.iter().map(|&entry| (entry, None)).collect();
        for entries in own.iter().chain([&for_everyone]) {
            check_clashes(entries.iter().copied().filter(|(one, _)| one.test_number().is_none()))?;
        }
        Ok(Self { file, students, own, shared, strays })
    }

    /// `submissions` are in the order of the students. A member of a group whom an entry names gets
    /// a row of their own among them. Returns what the instructor should know.
    pub fn apply(
        self,
        scheme: &Marks,
        submissions: &mut Vec<Marked>,
        extent: Extent,
        seen: &mut Seen,
    ) -> Result<Vec<String>> {
        let unused = |entry: &&Override| Directory::unused(&entry.student, &name(entry));
        let mut notices: Vec<String> = self.strays.iter().map(unused).collect();
        if submissions.is_empty() {
            return Ok(notices.iter().map(|notice| text::printable(notice)).collect());
        }
        let last_list = seen.note_tests(numbering::list_of(submissions));
        seen.check_weights(scheme)?;
        let mut reader = Reader { scheme, seen, last_list };
        let mut rules = Vec::new();
        for entry in &self.shared {
            let (entry, is_unclear) = reader.read(entry)?;
            rules.push(Rule::of(entry, is_unclear, submissions, reader.seen));
        }
        check_clashes(
            rules.iter().filter(|rule| !rule.is_unclear).map(|rule| (&rule.entry, None)),
        )?;
        rules.iter().for_each(|rule| rule.hold_if_outgrown(submissions, reader.seen));
        if let Extent::Whole { absent } = extent {
            rules.iter().for_each(|rule| rule.hold_if_unknown(submissions));
            for entry in &self.strays {
                hold_for_stray(entry, (self.students, absent), submissions, reader.seen);
            }
        }

        let mut used: HashSet<String> = HashSet::new();
        for (marked, own) in std::mem::take(submissions).into_iter().zip(&self.own) {
            let named: BTreeSet<usize> = own.iter().filter_map(|(_, member)| *member).collect();
            let group = if named.is_empty() { "" } else { "the whole group" };
            for (mut marked, member) in members::split(marked, &named) {
                let own = own.iter().filter(|(_, whom)| whom.is_none() || *whom == member);
                let candidates = reader.candidates(&marked, &rules, own, group)?;
                decide(&mut marked, candidates, self.file, scheme);
                let felt = marked.decisions.iter().filter(|one| one.outcome != Outcome::NoEffect);
                used.extend(felt.map(|decision| decision.entry.id.clone()));
                submissions.push(marked);
            }
        }
        seen.note_marks(submissions);
        let idle =
            rules.iter().filter(|rule| rule.entry.stands() && !used.contains(&rule.entry.id));
        notices.extend(idle.filter_map(Rule::unused));
        Ok(notices.iter().map(|notice| text::printable(notice)).collect())
    }
}

/// Reads entries as they were meant, by what they were first seen with.
struct Reader<'a> {
    scheme: &'a Marks,
    seen: &'a mut Seen,
    last_list: usize,
}

impl Reader<'_> {
    /// The entry with today's numbers. If its test is lost, it is as it was written, with `true`.
    fn read(&mut self, entry: &Override) -> Result<(Override, bool)> {
        let Some(number) = entry.test_number() else { return Ok((entry.clone(), false)) };
        let is_mistyped = entry.title.is_none() && !self.seen.has_had(number);
        let lists = self.seen.lists_for(entry, self.last_list);
        let today = lists.and_then(|lists| numbering::renumbered(entry, lists));
        let today = today.or_else(|| is_mistyped.then(|| entry.clone()));
        let Some(today) = today else { return Ok((entry.clone(), true)) };
        today.check_test(self.scheme)?;
        Ok((today, false))
    }

    /// All that bears on one row. `group` is whom else its submission's own entries are for.
    fn candidates<'e>(
        &mut self,
        marked: &Marked,
        rules: &[Rule],
        own: impl Iterator<Item = &'e (&'e Override, Option<usize>)>,
        group: &str,
    ) -> Result<Vec<Candidate>> {
        let has_faults = rules.iter().any(|rule| rule.entry.fault.is_some());
        let faults = if has_faults { faults(marked) } else { Vec::new() };
        let mut candidates = Vec::new();
        for &(written, member) in own {
            let (entry, is_unclear) = self.read(written)?;
            let (scope, others) = if member.is_some() {
                (Audience::Member, "")
            } else {
                (Audience::Submission, group)
            };
            let work = self.seen.work_for(&entry, marked);
            let is_stale = Work::of(&work).is_outdated(&entry.change, marked);
            self.seen.of(&entry).owner = Some(marked.submission_id().to_string());
            let mut candidate =
                Candidate { is_stale, ..Candidate::new(&entry, scope, others, is_unclear) };
            if let (Change::Test { test, marks }, false) = (&entry.change, is_unclear)
                && let Some(test) = marked.tests.get(test - 1)
            {
                let title = self.seen.title_for(written).unwrap_or_else(|| test.title.clone());
                let passes = (!is_stale).then_some(test.passed);
                let was = self.seen.failures.was_passed(&entry, Work::of(&work), &title, passes);
                // A 0 for a failure is no part mark, and may say more than that it failed.
                let is_sure = was == Some(false) && !marks.is_zero();
                candidate.has_ended = test.passed && was != Some(true) && (is_sure || !is_stale);
                candidate.may_be_meant = !is_sure && *marks < test.max;
            }
            candidates.push(candidate);
        }
        let clear = candidates.iter().filter(|candidate| !candidate.is_unclear);
        check_clashes(clear.map(|one| (&one.entry, (one.scope == Audience::Member).then_some(0))))?;
        candidates.splice(..0, rules.iter().filter_map(|rule| rule.candidate(marked, &faults)));
        candidates.retain_mut(|candidate| self.find_item(candidate, marked));
        Ok(candidates)
    }

    /// Gives a closing the key that its item has under today's numbers. Returns false if the key
    /// has passed to an item about other tests.
    fn find_item(&mut self, candidate: &mut Candidate, marked: &Marked) -> bool {
        let Change::Close { close } = candidate.entry.change.clone() else { return true };
        let Some(lists) = self.seen.lists_for(&candidate.entry, self.last_list) else {
            return true;
        };
        let mut items = marked.review.iter();
        match items.find(|item| numbering::former_key(item, lists).as_ref() == Some(&close)) {
            Some(item) => {
                candidate.entry.change = Change::Close { close: item.key.clone() };
                candidate.subject = candidate.entry.subject();
                true
            }
            None => marked.review.iter().all(|item| item.key != close),
        }
    }
}

fn name(entry: &Override) -> String {
    format!("The override at {}", entry.place)
}

/// Two entries that nobody signed are one person's slip, and not a disagreement between markers.
/// Each comes with the member whom it is for.
fn check_clashes<'a>(entries: impl Iterator<Item = (&'a Override, Option<usize>)>) -> Result<()> {
    let mut typed: Vec<(&Override, Option<usize>)> = Vec::new();
    for (entry, member) in entries.filter(|(one, _)| one.is_typed() && one.change.sets_marks()) {
        let clashes = |(other, whom): &&(&Override, _)| {
            *whom == member && other.fault == entry.fault && other.subject() == entry.subject()
        };
        if let Some((other, _)) = typed.iter().find(clashes) {
            bail!("{}: this sets the same marks as the override at {}", entry.place, other.place);
        }
        typed.push((entry, member));
    }
    Ok(())
}
