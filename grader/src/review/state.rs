//! The class at one moment, with what the page needs to find in it quickly.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::common::digest;
use crate::marking::{self, Fault};
use crate::output::Snapshot;
use crate::overrides::Overrides;
use crate::reports::Results;

/// The marks as they stand. A decision makes a new one.
pub struct State {
    pub class: Arc<Class>,
    pub overrides: Overrides,
    pub results: Results,
    /// Changes whenever a file that this was made from does.
    pub revision: String,
}

/// What only another `grade` can change. Its lists are in the order of the submissions.
pub struct Class {
    pub snapshot: Snapshot,
    /// Changes whenever the snapshot's file does.
    pub revision: String,
    /// What the page calls each student. It gives away no name, and is the same in every copy.
    pub keys: Vec<String>,
    pub faults: Vec<Vec<Fault>>,
    /// The places in `results.similar` of the pairs that stand out, and that a student is in.
    pub pairs: Vec<Vec<usize>>,
    /// The places of those who have a fault, by its key.
    pub sharing: HashMap<String, Vec<usize>>,
    places: HashMap<String, usize>,
}

impl Class {
    pub fn of(snapshot: Snapshot, revision: String) -> Self {
        let results = &snapshot.results;
        let keys: Vec<String> =
            results.submissions.iter().map(|marked| key_of(&marked.id)).collect();
        let places: HashMap<String, usize> = keys.iter().cloned().zip(0..).collect();
        let faults: Vec<Vec<Fault>> = results.submissions.iter().map(marking::faults).collect();
        let mut sharing: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, own) in faults.iter().enumerate() {
            own.iter().for_each(|fault| sharing.entry(fault.key.clone()).or_default().push(place));
        }
        let mut pairs = vec![Vec::new(); keys.len()];
        for (number, pair) in results.similar.iter().enumerate().filter(|(_, pair)| pair.review) {
            for place in [&pair.a, &pair.b].into_iter().filter_map(|id| places.get(&key_of(id))) {
                pairs[*place].push(number);
            }
        }
        Self { snapshot, revision, keys, faults, pairs, sharing, places }
    }

    pub fn place_of(&self, key: &str) -> Option<usize> {
        self.places.get(key).copied()
    }

    /// The place of a student whom the page has named.
    pub fn find(&self, key: &str) -> Result<usize> {
        self.place_of(key).context("That student is no longer in the class.")
    }

    pub fn sections(&self) -> Vec<&String> {
        Vec::from_iter(self.snapshot.sections.values().flatten().collect::<BTreeSet<_>>())
    }
}

pub fn key_of(id: &str) -> String {
    digest::name(&[b"student", id.as_bytes()])[..16].to_string()
}

impl State {
    /// What to call the submission with this id, which may be an earlier term's.
    pub fn who(&self, id: &str, hides_names: bool) -> String {
        let key = key_of(id);
        match self.class.place_of(&key) {
            Some(_) if hides_names => format!("Student {}", key[..6].to_uppercase()),
            Some(place) => self.results.submissions[place].who(),
            None if hides_names => "work from an earlier term".to_string(),
            None => crate::common::text::printable(id),
        }
    }
}
