//! The history of one row of the results.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::causes::Comparison;
use super::state::{Mark, State};
use crate::common::text;
use crate::marking::Marked;
use crate::overrides::Overrides;
use crate::platforms::intake::{Person, Student};
use crate::platforms::records::ids_with_kinds;

/// One student's, or one group's, history.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// The latest, if the submission has been renamed.
    pub id: String,
    pub who: String,
    /// For a member's own row: the id of the group's.
    pub member_of: Option<String>,
    pub people: Vec<Person>,
    pub has_left: bool,
    pub last: State,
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

impl Record {
    pub fn new(marked: &Marked, at: Option<Timestamp>, cause: &str) -> Self {
        let first =
            Event { at, from: None, to: Some(Mark::of(marked)), causes: vec![cause.into()] };
        Self {
            id: marked.id.clone(),
            who: marked.who(),
            member_of: marked.member_of.clone(),
            people: marked.people.clone(),
            has_left: false,
            last: State::of(marked),
            events: vec![first],
        }
    }

    /// Returns whether anything is different, be it only a name.
    pub fn update(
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

    pub fn leave(&mut self, now: Timestamp) {
        if !std::mem::replace(&mut self.has_left, true) {
            let causes = vec!["taken out of the results".into()];
            self.events.push(Event { at: Some(now), from: Some(self.last.mark), to: None, causes });
        }
    }

    pub fn has(&self, person: &Person) -> bool {
        let keys = ids_with_kinds(person);
        self.people.iter().flat_map(ids_with_kinds).any(|key| keys.contains(&key))
    }

    /// Whether its id has passed to other people's work, who must not inherit its history.
    pub fn is_of_others(&self, marked: &Marked) -> bool {
        let kinds = |people: &[Person]| -> Vec<_> {
            people.iter().flat_map(ids_with_kinds).filter_map(|key| key.chars().next()).collect()
        };
        self.last.fingerprint != marked.fingerprint
            && kinds(&self.people).iter().any(|kind| kinds(&marked.people).contains(kind))
            && !marked.people.iter().any(|person| self.has(person))
    }

    pub fn student(&self) -> Student {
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
