//! What each override was first seen with: which work, and which tests. An entry says little of
//! either, and both may change under it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use jiff::Timestamp;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::failures::Failures;
use super::marked::Marked;
use super::numbering::{self, TestList};
use super::work::Work;
use crate::common::digest;
use crate::course::Marks;
use crate::overrides::Override;
use crate::platforms::records::ids_with_kinds;

/// What earlier runs saw. An output folder stores it, so its fields keep their names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// The work that each entry is for, by its key.
    written_for: BTreeMap<String, String>,
    /// Each submission's work as of the last run, by its id: that is what the instructor saw.
    last_marked: BTreeMap<String, String>,
    /// The work that it had before that, oldest first.
    replaced: BTreeMap<String, Vec<String>>,
    /// The submission that each person was last in, by each of their ids.
    last_ids: BTreeMap<String, String>,
    /// Each list of tests that the assignment has had, oldest first.
    lists: Vec<TestList>,
    entries: BTreeMap<String, Sighting>,
    /// The list that a number was last read in, for one student or rule.
    numbers: BTreeMap<String, usize>,
    /// The course file's `tests = [...]`, and the list that it was written for.
    weights: Option<(Vec<Decimal>, usize)>,
    pub(super) failures: Failures,
}

/// What is remembered of one entry.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Sighting {
    /// The list of tests that its numbers are of.
    list: Option<usize>,
    /// Whether its number could be read in two ways.
    is_unclear: bool,
    /// The submission that it was last found to be about.
    pub owner: Option<String>,
    /// For a rule about one way of failing: the files that it has reached, and how they failed.
    pub reached: BTreeSet<String>,
    pub ways: BTreeSet<String>,
    /// For a rule that waives lateness: the latest work that it first met, and the most percent.
    pub waived: Option<(Timestamp, Decimal)>,
}

impl Seen {
    /// Only which work each entry is for. That is all that one attempt on Gradescope tells the next.
    pub fn of_work_alone(&self) -> Self {
        Self { written_for: self.written_for.clone(), ..Self::default() }
    }

    /// Takes in what a marker's copy of the folder knows of entries that are new to this one.
    pub fn learn_from(&mut self, copy: &Self) {
        for (key, work) in &copy.written_for {
            self.written_for.entry(key.clone()).or_insert_with(|| work.clone());
        }
        self.failures.learn_from(&copy.failures);
        for (key, theirs) in &copy.entries {
            let tests = theirs.list.and_then(|list| copy.lists.get(list));
            let list = self.lists.iter().rposition(|own| Some(own) == tests);
            // It was written for tests that this folder has never had.
            let is_unclear = theirs.is_unclear || (tests.is_some() && list.is_none());
            self.entries.entry(key.clone()).or_insert(Sighting {
                list,
                is_unclear,
                ..theirs.clone()
            });
        }
    }

    /// Notes the work and the tests that have been shown to the instructor.
    pub fn note_marks(&mut self, submissions: &[Marked]) {
        self.note_tests(numbering::list_of(submissions));
        for marked in submissions {
            self.failures.note(marked);
            let (id, work) = (marked.submission_id().to_string(), marked.work());
            let keys = marked.people.iter().flat_map(ids_with_kinds);
            self.last_ids.extend(keys.map(|key| (key, id.clone())));
            let last = self.last_marked.insert(id.clone(), work.clone());
            // To learn the time of the same files replaces nothing.
            if let Some(last) = last.filter(|last| !work.starts_with(last)) {
                self.replaced.entry(id).or_default().push(last);
            }
        }
    }

    /// Returns the place in `lists` of the last run's tests.
    pub(super) fn note_tests(&mut self, tests: TestList) -> usize {
        let last = self.lists.len().saturating_sub(1);
        if self.lists.last() != Some(&tests) && !tests.is_empty() {
            self.lists.push(tests);
        }
        last
    }

    pub(super) fn has_marked(&self, id: &str) -> bool {
        self.last_marked.contains_key(id)
    }

    pub(super) fn of(&mut self, entry: &Override) -> &mut Sighting {
        self.entries.entry(entry.meaning.clone()).or_default()
    }

    /// The work that `entry` is for, if it says or that is known.
    pub(super) fn known_work<'a>(&'a self, entry: &'a Override) -> Option<Work<'a>> {
        self.written_for.get(&entry.key).or(entry.submission.as_ref()).map(|work| Work::of(work))
    }

    /// The work that `entry` is for. One that is new is for what was last marked. One that was
    /// merged may be from a copy of any age, so it is for the first work that it can be.
    pub(super) fn work_for(&mut self, entry: &Override, marked: &Marked) -> String {
        let people = marked.people.iter().flat_map(ids_with_kinds);
        let mut ids: Vec<&str> =
            people.filter_map(|key| Some(&**self.last_ids.get(&key)?)).collect();
        // A member may have come from another group. A group is the same whoever joins it.
        ids.insert(if marked.member_of.is_some() { ids.len() } else { 0 }, marked.submission_id());
        let id = ids.into_iter().find(|id| self.has_marked(id)).unwrap_or_default();
        let mut works = Vec::from_iter(self.last_marked.get(id).cloned());
        if entry.from.is_some() {
            works.splice(..0, self.replaced.get(id).into_iter().flatten().cloned());
        }
        works.push(marked.work());

        let known = self.written_for.get(&entry.key).or(entry.submission.as_ref());
        let known = known.unwrap_or(&works[0]).clone();
        // Work whose time was not known takes the first that its files have.
        let Work { files, time } = Work::of(&known);
        let completes = |work: &&String| work.starts_with(files) && Work::of(work).time.is_some();
        let work = works.iter().find(completes).filter(|_| time.is_none()).unwrap_or(&known);
        self.written_for.insert(entry.key.clone(), work.clone());
        work.clone()
    }

    /// The tests that `entry` was written for, and today's. `None` if its number or its title
    /// could mean two tests, or none. `last` is the place of the last run's list.
    pub(super) fn lists_for(&mut self, entry: &Override, last: usize) -> Option<[&TestList; 2]> {
        let Sighting { list, is_unclear, .. } = *self.of(entry);
        let list = match (list, entry.test_number(), &entry.title) {
            (_, _, None) if is_unclear => return None,
            (Some(list), ..) => list,
            (None, None, _) => last,
            (None, Some(number), Some(title)) => {
                let has = |list: &TestList| numbering::titled(list, number, title);
                let exact = self.lists.iter().rposition(|list| has(list) == Some(number));
                exact.or_else(|| self.lists.iter().rposition(|list| has(list).is_some()))?
            }
            (None, Some(number), None) => self.read_number(entry, number, last)?,
        };
        self.of(entry).list = Some(list);
        Some([self.lists.get(list)?, self.lists.last()?])
    }

    /// The title that the test of `entry` had when it was written, once its list is known.
    pub(super) fn title_for(&self, entry: &Override) -> Option<String> {
        let list = self.lists.get(self.entries.get(&entry.meaning)?.list?)?;
        entry.title.clone().or_else(|| Some(list.get(entry.test_number()? - 1)?.title.clone()))
    }

    /// Whether any list of tests has had this number.
    pub(super) fn has_had(&self, number: usize) -> bool {
        self.lists.iter().any(|list| number <= list.len())
    }

    /// A bare number must mean one test in every list that its author may have had in sight: the
    /// last run's, today's, and that of an earlier entry which this may be a correction of.
    fn read_number(&mut self, entry: &Override, number: usize, last: usize) -> Option<usize> {
        let fault = entry.fault.as_deref().unwrap_or_default();
        let whose = [&entry.student, fault, &number.to_string()];
        let whose = digest::name(&whose.map(str::as_bytes));
        let oldest = if entry.from.is_some() { 0 } else { last };
        let places = self.numbers.get(&whose).copied().into_iter().chain(oldest..self.lists.len());
        let has_it =
            |index: &usize| self.lists.get(*index).is_some_and(|list| number <= list.len());
        let places: Vec<usize> = places.filter(has_it).collect();
        let (&list, today) = (places.last()?, self.lists.last()?);
        let meant = |index: usize| numbering::follow(&self.lists[index], number, today);
        if places.iter().any(|&index| meant(index) != meant(list)) {
            self.of(entry).is_unclear = true;
            return None;
        }
        self.numbers.insert(whose, list);
        Some(list)
    }

    /// Fails if the tests have moved under a list of marks that goes by position.
    pub(super) fn check_weights(&mut self, scheme: &Marks) -> Result<()> {
        let Some(today) = self.lists.last() else { return Ok(()) };
        let kept = self.weights.take().filter(|(marks, _)| *marks == scheme.tests);
        let (marks, list) = kept.unwrap_or_else(|| (scheme.tests.clone(), self.lists.len() - 1));
        let Some(old) = self.lists.get(list).filter(|_| scheme.tests_by_position) else {
            return Ok(());
        };
        let meant = (1..).zip(&marks).filter_map(|(number, marks)| {
            Some((numbering::follow(old, number, today)? - 1, marks))
        });
        if meant.clone().any(|(index, meant)| marks.get(index) != Some(meant)) {
            let line = |(index, marks): (usize, &Decimal)| {
                format!("{} = {}", toml::Value::from(&*today[index].title), marks.normalize())
            };
            bail!(
                "the tests have changed places, and `tests` under [marks] in the course file goes \
                 by position. Give the marks by title. They were: tests = {{ {} }}",
                meant.map(line).collect::<Vec<_>>().join(", ")
            );
        }
        self.weights = Some((marks, list));
        Ok(())
    }
}
