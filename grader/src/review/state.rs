//! The class at one moment, with what the page needs to find in it quickly.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Context, Result};

use crate::common::digest;
use crate::marking::{self, Fault, Marked};
use crate::overrides::Overrides;
use crate::reports::{Mask, Results};
use crate::store::Snapshot;

/// The marks as they stand. A decision makes a new one.
pub struct State {
    pub class: Arc<Class>,
    pub overrides: Overrides,
    pub results: Results,
    /// Changes whenever a file that this was made from does.
    pub revision: String,
}

/// What only another `grade` can change. Its lists are in the order of the submissions. The
/// results have more rows than these once a member of a group has a decision of their own.
pub struct Class {
    pub snapshot: Snapshot,
    /// Changes whenever the snapshot's file does.
    pub revision: String,
    pub faults: Vec<Vec<Fault>>,
    /// The places in `results.similar` of the pairs that stand out, and that a student is in.
    pub pairs: Vec<Vec<usize>>,
    /// The places of those who have a fault, by its key.
    pub sharing: HashMap<String, Vec<usize>>,
    /// By id.
    places: HashMap<String, usize>,
    /// It is made when names are first hidden.
    mask: OnceLock<Mask>,
}

impl Class {
    pub fn of(snapshot: Snapshot, revision: String) -> Self {
        let results = &snapshot.results;
        let places: HashMap<String, usize> =
            results.submissions.iter().map(|marked| marked.id.clone()).zip(0..).collect();
        let faults: Vec<Vec<Fault>> = results.submissions.iter().map(marking::faults).collect();
        let mut sharing: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, own) in faults.iter().enumerate() {
            own.iter().for_each(|fault| sharing.entry(fault.key.clone()).or_default().push(place));
        }
        let mut pairs = vec![Vec::new(); places.len()];
        for (number, pair) in results.similar.iter().enumerate().filter(|(_, pair)| pair.review) {
            for place in [&pair.a, &pair.b].into_iter().filter_map(|id| places.get(id)) {
                pairs[*place].push(number);
            }
        }
        Self { snapshot, revision, faults, pairs, sharing, places, mask: OnceLock::new() }
    }

    /// The place of the submission that a row of the results is about.
    pub fn place_of(&self, marked: &Marked) -> usize {
        self.places[marked.submission_id()]
    }

    /// The submission with this id, before any decision. An earlier term's is not here.
    pub fn submission(&self, id: &str) -> Option<&Marked> {
        self.places.get(id).map(|&index| &self.snapshot.results.submissions[index])
    }

    pub fn sections(&self) -> Vec<&String> {
        Vec::from_iter(self.snapshot.sections.values().flatten().collect::<BTreeSet<_>>())
    }
}

/// What the page calls a student. It gives away no name, and is the same in every copy.
pub fn key_of(id: &str) -> String {
    digest::name(&[b"student", id.as_bytes()])[..16].to_string()
}

/// What the page calls a saved comment, whose own name is made from its first words.
pub fn key_of_comment(name: &str) -> String {
    digest::name(&[b"comment", name.as_bytes()])[..16].to_string()
}

impl State {
    pub fn mask(&self, hides_names: bool) -> &Mask {
        static NOTHING: LazyLock<Mask> = LazyLock::new(Mask::default);
        match hides_names {
            true => self.class.mask.get_or_init(|| Mask::of(&self.class.snapshot.results)),
            false => &NOTHING,
        }
    }

    /// The row of a student whom the page has named.
    pub fn find(&self, key: &str) -> Result<&Marked> {
        let found = self.results.submissions.iter().find(|marked| key_of(&marked.id) == key);
        found.context("That student is no longer in the class.")
    }

    /// What to call the submission with this id, which may be an earlier term's.
    pub fn who(&self, id: &str, hides_names: bool) -> String {
        match self.class.submission(id) {
            Some(marked) => who(marked, hides_names),
            None if hides_names => "work from an earlier term".to_string(),
            None => crate::common::text::printable(id),
        }
    }
}

pub fn who(marked: &Marked, hides_names: bool) -> String {
    match hides_names {
        true => format!("Student {}", key_of(&marked.id)[..6].to_uppercase()),
        false => marked.who(),
    }
}
