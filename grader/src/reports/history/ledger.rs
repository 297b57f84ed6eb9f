//! Every student's marks over time, and how a run's results are added to them.

use std::collections::HashMap;

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::causes::Comparison;
use super::state::{Mark, State};
use crate::common::text;
use crate::marking::Marked;
use crate::overrides::Overrides;
use crate::platforms::intake::{Person, Student};
use crate::platforms::records::{Directory, ids_with_kinds};
use crate::reports::conditions::Conditions;

/// The marks of everyone who is or ever was in an output folder's results.
#[derive(Default, Serialize, Deserialize)]
pub struct MarkHistory {
    /// Those of the last run, if they are known.
    pub(super) conditions: Option<Conditions>,
    pub(super) students: Vec<Record>,
    /// Whether there is something that the file does not have yet.
    #[serde(skip)]
    pub(super) is_unsaved: bool,
}

/// One student's, or one group's, history.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// The latest, if the submission has been renamed.
    pub id: String,
    pub who: String,
    people: Vec<Person>,
    has_left: bool,
    last: State,
    pub events: Vec<Event>,
}

/// One step in the history of a mark. A new submission that earns the same is a step too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// `None` for a mark that was there before the history began.
    pub at: Option<Timestamp>,
    /// `None` while the student is not in the results.
    pub from: Option<Mark>,
    pub to: Option<Mark>,
    /// Clauses, such as "test 2 now passes". They hold nothing that is for staff alone.
    pub causes: Vec<String>,
}

/// The marks that one run changed, each with whose it is.
#[derive(Debug, Default)]
pub struct Changes {
    /// Whether there was no earlier run to compare with.
    pub is_first: bool,
    pub marks: Vec<(String, Event)>,
}

impl MarkHistory {
    /// A history that starts from marks whose own past is not known.
    pub(super) fn starting_from(submissions: &[Marked]) -> Self {
        let record = |marked| Record::new(marked, None, "the mark when this history began");
        let students = submissions.iter().map(record).collect();
        Self { conditions: None, students, is_unsaved: true }
    }

    /// Adds what has changed since the last results, and returns the marks that differ.
    pub fn add(
        &mut self,
        submissions: &[Marked],
        overrides: &Overrides,
        conditions: &Conditions,
        now: Timestamp,
    ) -> Changes {
        let last = self.conditions.replace(conditions.clone());
        self.is_unsaved |= last.as_ref() != Some(conditions);
        let is_first = last.is_none() && self.students.is_empty();
        let conditions = &last.map(|last| conditions.changes_from(&last)).unwrap_or_default();

        let places = self.places_of(submissions);
        let mut is_present = vec![false; self.students.len()];
        let known: Vec<usize> = self.students.iter().map(|record| record.events.len()).collect();
        for (marked, place) in submissions.iter().zip(places) {
            let Some(place) = place else {
                self.students.push(Record::new(marked, Some(now), "first marked"));
                continue;
            };
            is_present[place] = true;
            self.is_unsaved |= self.students[place].update(marked, overrides, conditions, now);
        }
        for (record, _) in self.students.iter_mut().zip(is_present).filter(|(_, is_in)| !is_in) {
            record.leave(now);
        }

        let mut marks = Vec::new();
        for (place, record) in self.students.iter().enumerate() {
            let Some(event) = record.events.get(known.get(place).copied().unwrap_or(0)) else {
                continue;
            };
            self.is_unsaved = true;
            if event.from != event.to && !is_first {
                marks.push((record.who.clone(), event.clone()));
            }
        }
        Changes { is_first, marks }
    }

    pub fn is_empty(&self) -> bool {
        self.students.is_empty()
    }

    /// The history of the submission that has this id in the results, oldest first.
    pub fn of(&self, id: &str) -> &[Event] {
        let found = self.students.iter().find(|record| record.id == id && !record.has_left);
        found.map_or(&[], |record| &record.events)
    }

    /// The one whom `key` means. Those who have left are looked at last.
    pub(super) fn find(&self, key: &str) -> Result<Option<&Record>> {
        for has_left in [false, true] {
            let records: Vec<&Record> =
                self.students.iter().filter(|record| record.has_left == has_left).collect();
            let students: Vec<Student> = records.iter().map(|record| record.student()).collect();
            if let Some(place) = Directory::of(&students).find_one(&students, key, "STUDENT")? {
                return Ok(Some(records[place]));
            }
        }
        Ok(None)
    }

    /// Each submission's record: the one with its id, or else the one with its people, since
    /// Gradescope renames each resubmission.
    fn places_of(&self, submissions: &[Marked]) -> Vec<Option<usize>> {
        let mut by_id: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, record) in self.students.iter().enumerate() {
            by_id.entry(&record.id).or_default().push(place);
        }
        let mut is_taken = vec![false; self.students.len()];
        let mut take = |places: Vec<usize>, fits: &dyn Fn(&Record) -> bool| {
            let free = places.into_iter().filter(|&at| !is_taken[at] && fits(&self.students[at]));
            let place = free.min_by_key(|&at| self.students[at].has_left)?;
            is_taken[place] = true;
            Some(place)
        };
        let with_its_id = |marked: &Marked| {
            let places = by_id.get(marked.id.as_str()).cloned().unwrap_or_default();
            take(places, &|record| !record.is_of_others(marked))
        };
        let mut places: Vec<Option<usize>> = submissions.iter().map(with_its_id).collect();
        if places.iter().all(Option::is_some) {
            return places;
        }

        let mut by_person: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, record) in self.students.iter().enumerate() {
            for key in record.people.iter().flat_map(ids_with_kinds) {
                by_person.entry(key).or_default().push(place);
            }
        }
        for (marked, place) in submissions.iter().zip(&mut places).filter(|(_, at)| at.is_none()) {
            let keys = marked.people.iter().flat_map(ids_with_kinds);
            let found = keys.filter_map(|key| by_person.get(&key)).flatten().copied().collect();
            *place = take(found, &|record| {
                record.people.len() == marked.people.len()
                    && marked.people.iter().all(|person| record.has(person))
            });
        }
        places
    }
}

impl Record {
    fn new(marked: &Marked, at: Option<Timestamp>, cause: &str) -> Self {
        let first =
            Event { at, from: None, to: Some(Mark::of(marked)), causes: vec![cause.into()] };
        Self {
            id: marked.id.clone(),
            who: marked.who(),
            people: marked.people.clone(),
            has_left: false,
            last: State::of(marked),
            events: vec![first],
        }
    }

    /// Returns whether anything is different, be it only a name.
    fn update(
        &mut self,
        marked: &Marked,
        overrides: &Overrides,
        conditions: &[&str],
        now: Timestamp,
    ) -> bool {
        let (old, new) = (&self.last, &State::of(marked));
        let is_renamed = (&self.id, &self.people) != (&marked.id, &marked.people);
        if old == new && !is_renamed && !self.has_left {
            return false;
        }
        let decisions = &marked.decisions;
        let mut causes = Comparison { old, new, decisions, overrides, conditions }.causes();
        if self.has_left {
            causes.insert(0, "back in the results".into());
        }
        if !causes.is_empty() {
            let from = Some(old.mark).filter(|_| !self.has_left);
            self.events.push(Event { at: Some(now), from, to: Some(new.mark), causes });
        }
        *self = Self { events: std::mem::take(&mut self.events), ..Self::new(marked, None, "") };
        true
    }

    fn leave(&mut self, now: Timestamp) {
        if !std::mem::replace(&mut self.has_left, true) {
            let causes = vec!["taken out of the results".into()];
            self.events.push(Event { at: Some(now), from: Some(self.last.mark), to: None, causes });
        }
    }

    fn has(&self, person: &Person) -> bool {
        let keys = ids_with_kinds(person);
        self.people.iter().flat_map(ids_with_kinds).any(|key| keys.contains(&key))
    }

    /// Whether its id has passed to other people's work, who must not inherit its history.
    fn is_of_others(&self, marked: &Marked) -> bool {
        let kinds = |people: &[Person]| -> Vec<_> {
            people.iter().flat_map(ids_with_kinds).filter_map(|key| key.chars().next()).collect()
        };
        self.last.fingerprint != marked.fingerprint
            && kinds(&self.people).iter().any(|kind| kinds(&marked.people).contains(kind))
            && !marked.people.iter().any(|person| self.has(person))
    }

    fn student(&self) -> Student {
        Student { id: self.id.clone(), people: self.people.clone(), attempts: Vec::new() }
    }
}

impl Event {
    /// "2/4 to 3/4", or only the mark if there is no other.
    pub fn marks(&self) -> String {
        match (self.from, self.to) {
            (Some(from), Some(to)) if from == to => format!("still {to}"),
            (Some(from), Some(to)) => format!("{from} to {to}"),
            (Some(from), None) => format!("was {from}"),
            (None, to) => to.map(|to| to.to_string()).unwrap_or_default(),
        }
    }

    /// "the work changed; test 2 now passes".
    pub fn why(&self) -> String {
        text::printable(&self.causes.join("; "))
    }
}
