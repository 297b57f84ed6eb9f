//! Every student's marks over time, and how a run's results are added to them.

use std::collections::HashMap;

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::moves::{Before, Move, events_of, is_same, whose};
use super::record::{Event, Record};
use crate::marking::Marked;
use crate::overrides::Overrides;
use crate::platforms::intake::Student;
use crate::platforms::records::{Directory, ids_with_kinds};
use crate::reports::conditions::Conditions;

/// The marks of everyone who is or ever was in an output folder's results.
#[derive(Default, Serialize, Deserialize)]
pub struct MarkHistory {
    /// Those of the last run, if they are known.
    pub(super) conditions: Option<Conditions>,
    pub(super) students: Vec<Record>,
    /// They are no part of a group's record, which all its members may be shown.
    #[serde(default)]
    pub(super) moves: Vec<Move>,
    /// Whether there is something that the file does not have yet.
    #[serde(skip)]
    pub is_unsaved: bool,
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
    pub fn starting_from(submissions: &[Marked]) -> Self {
        let record = |marked| Record::new(marked, None, "the mark when this history began");
        let students = submissions.iter().map(record).collect();
        Self { conditions: None, students, moves: Vec::new(), is_unsaved: false }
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
        let before = Before::of(&self.students, submissions, &places);
        let mut rows = Vec::new();
        let mut is_present = vec![false; self.students.len()];
        let known: Vec<usize> = self.students.iter().map(|record| record.events.len()).collect();
        for (marked, place) in submissions.iter().zip(places) {
            rows.push(place.unwrap_or(self.students.len()));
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

        let moves = before.moves(&mut self.students, submissions.iter().zip(rows), overrides, now);
        let mut marks = Vec::new();
        for (place, record) in self.students.iter().enumerate() {
            let Some(event) = record.events.get(known.get(place).copied().unwrap_or(0)) else {
                continue;
            };
            self.is_unsaved = true;
            // A row whose people have all just moved has nothing to add to their moves.
            let has_moved = |person| moves.iter().any(|one| is_same(&one.person, person));
            let is_a_move = !record.people.is_empty() && record.people.iter().all(has_moved);
            if event.from != event.to && !is_first && !is_a_move {
                marks.push((whose(record, place, event, &moves).to_string(), event.clone()));
            }
        }
        marks.extend(
            moves
                .iter()
                .filter(|one| one.is_news)
                .map(|one| (one.person.label().to_string(), one.event.clone())),
        );
        self.is_unsaved |= !moves.is_empty();
        self.moves.extend(moves);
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

    /// What the people of a row may be shown: none of the marks that it had before one of them came.
    pub fn shown_to(&self, marked: &Marked) -> Vec<Event> {
        let is_theirs = |one: &&Move| marked.people.iter().any(|own| is_same(own, &one.person));
        match (&marked.people[..], self.moves.iter().rfind(is_theirs)) {
            (_, None) => self.of(&marked.id).to_vec(),
            ([person], Some(_)) => {
                events_of(person, &self.moves, &self.students).into_iter().cloned().collect()
            }
            (_, Some(Move { event, .. })) => {
                let causes = vec!["the mark when the group last changed".into()];
                let later = self.of(&marked.id).iter().filter(|later| later.at > event.at);
                [Event { from: None, causes, ..*event }].into_iter().chain(later.cloned()).collect()
            }
        }
    }

    /// The place of the one whom `key` means. Those who have left are looked at last.
    pub(super) fn find(&self, key: &str) -> Result<Option<usize>> {
        for has_left in [false, true] {
            let places =
                (0..self.students.len()).filter(|&at| self.students[at].has_left == has_left);
            let (places, students): (Vec<usize>, Vec<Student>) =
                places.map(|at| (at, self.students[at].student())).unzip();
            if let Some(found) = Directory::of(&students).find_one(&students, key, "STUDENT")? {
                return Ok(Some(places[found]));
            }
        }
        Ok(None)
    }

    /// Each submission's record: the one with its id, or else the one with its people, since
    /// Gradescope renames each resubmission.
    fn places_of(&self, submissions: &[Marked]) -> Vec<Option<usize>> {
        let mut by_id: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, record) in self.students.iter().enumerate() {
            by_id.entry(&record.id).or_default().push(index);
        }
        let mut is_taken = vec![false; self.students.len()];
        let mut take = |places: Vec<usize>, fits: &dyn Fn(&Record) -> bool| {
            let free = places.into_iter().filter(|&at| !is_taken[at] && fits(&self.students[at]));
            let index = free.min_by_key(|&at| self.students[at].has_left)?;
            is_taken[index] = true;
            Some(index)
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
        for (index, record) in self.students.iter().enumerate() {
            for key in record.people.iter().flat_map(ids_with_kinds) {
                by_person.entry(key).or_default().push(index);
            }
        }
        for (marked, index) in submissions.iter().zip(&mut places).filter(|(_, at)| at.is_none()) {
            let keys = marked.people.iter().flat_map(ids_with_kinds);
            let found = keys.filter_map(|key| by_person.get(&key)).flatten().copied().collect();
            *index = take(found, &|record| {
                record.people.len() == marked.people.len()
                    && marked.people.iter().all(|person| record.has(person))
            });
        }
        places
    }
}
