//! What the files to send have held over time, and which of them the instructor has sent.
//!
//! The grader cannot see an upload. So the files get a new number whenever a mark in them changes,
//! and the instructor gives the number that went. That stays true however late it is said.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Result, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::common::text;
use crate::platforms::intake::Person;
use crate::reports::conditions::Conditions;
use crate::reports::history::State;

/// Every edition of an output folder's files to send. They are numbered from 1.
#[derive(Default, Serialize, Deserialize)]
pub struct Editions {
    all: Vec<Edition>,
}

/// A review makes many, so each is kept as its difference from the one before.
#[derive(Serialize, Deserialize)]
struct Edition {
    at: Timestamp,
    conditions: Conditions,
    is_sent: bool,
    dropped: Vec<Addressee>,
    added: Vec<Parcel>,
}

/// One person's mark in the files.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Parcel {
    pub to: Addressee,
    pub ways: BTreeSet<Way>,
    pub state: State,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Addressee {
    /// The id of their row in the results.
    pub row: String,
    pub person: Person,
}

/// How a mark travels. One that has gone one way is still due by any other.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Way {
    /// In the zip of this name.
    Zip(String),
    /// To this address. An empty one is for the instructor to fill in.
    Mail(String),
    /// The file leaves some or all of it out, and the run says so.
    ByHand,
    /// In the column with this heading.
    Gradebook(String),
    /// The same, but only so many of the group have a row there.
    PartOfGradebook(String, usize),
}

impl Editions {
    /// Returns the number of the edition that has just these parcels, which is new unless it is the last.
    pub(super) fn add(
        &mut self,
        mut parcels: Vec<Parcel>,
        conditions: &Conditions,
        now: Timestamp,
    ) -> usize {
        let mut last = Contents::new();
        self.all.iter().for_each(|edition| edition.apply(&mut last));
        let present: HashSet<&Addressee> = parcels.iter().map(|parcel| &parcel.to).collect();
        let dropped = last.keys().filter(|to| !present.contains(*to)).map(|&to| to.clone());
        let dropped = Vec::from_iter(dropped);
        parcels.retain(|parcel| last.get(&parcel.to) != Some(&parcel));
        let is_current = |last: &Edition| !last.is_sent && last.conditions == *conditions;
        if !(dropped.is_empty() && parcels.is_empty() && self.all.last().is_some_and(is_current)) {
            let conditions = conditions.clone();
            self.all.push(Edition { at: now, conditions, is_sent: false, dropped, added: parcels });
        }
        self.all.len()
    }

    /// All that has been sent, oldest first, with what it was marked under.
    pub(super) fn sent(&self) -> Vec<(&Parcel, &Conditions)> {
        let (mut contents, mut sent) = (Contents::new(), Vec::new());
        for edition in &self.all[..self.last_sent()] {
            edition.apply(&mut contents);
            if edition.is_sent {
                sent.extend(contents.values().map(|&parcel| (parcel, &edition.conditions)));
            }
        }
        sent
    }

    /// The number of the last that was sent, or 0.
    pub(super) fn last_sent(&self) -> usize {
        self.all.iter().rposition(|edition| edition.is_sent).map_or(0, |place| place + 1)
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub fn set_sent(&mut self, number: usize, is_sent: bool) -> Result<()> {
        ensure!((1..=self.all.len()).contains(&number), "no files have had the number {number}");
        self.all[number - 1].is_sent = is_sent;
        Ok(())
    }

    /// A line for each, oldest first.
    pub fn lines(&self) -> Vec<String> {
        let mut contents = Contents::new();
        let mut lines = Vec::new();
        for (number, edition) in (1_usize..).zip(&self.all) {
            edition.apply(&mut contents);
            let (at, whom) =
                (edition.conditions.show(edition.at), text::count(contents.len(), "student"));
            let sent = if edition.is_sent { ", sent" } else { "" };
            lines.push(format!("{number:3}  written {at}, for {whom}{sent}"));
        }
        lines
    }
}

type Contents<'a> = HashMap<&'a Addressee, &'a Parcel>;

impl Edition {
    /// Turns the contents of the one before into its own.
    fn apply<'a>(&'a self, contents: &mut Contents<'a>) {
        self.dropped.iter().for_each(|to| _ = contents.remove(to));
        contents.extend(self.added.iter().map(|parcel| (&parcel.to, parcel)));
    }
}
