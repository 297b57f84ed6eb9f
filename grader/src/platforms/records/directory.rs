//! Looks up the student whom an instructor means by an id or a name.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail};

use super::keys::{Keys, ids, name_in_any_order, normal_id};
use crate::platforms::intake::Student;

/// The places of a class's students, by each kind of key, surest first.
pub struct Directory([HashMap<String, Vec<usize>>; 4]);

impl Directory {
    pub fn of(students: &[Student]) -> Self {
        let mut places: [HashMap<String, Vec<usize>>; 4] = Default::default();
        for (place, Student { id, people, .. }) in students.iter().enumerate() {
            let keys: [Keys; 4] = [
                vec![id.clone()],
                vec![normal_id(id)],
                people.iter().flat_map(ids).collect(),
                people.iter().flat_map(|person| name_in_any_order(&person.name)).collect(),
            ];
            for (places, keys) in places.iter_mut().zip(keys) {
                for key in keys.into_iter().filter(|key| !key.is_empty()) {
                    places.entry(key).or_default().push(place);
                }
            }
        }
        Self(places)
    }

    /// The places of those among whom is a person with this id, of whatever kind.
    pub fn find_by_person(&self, id: &str) -> Vec<usize> {
        let [_, _, by_person, _] = &self.0;
        by_person.get(id).cloned().unwrap_or_default()
    }

    /// The place of the one student whom `key` means, if any. `what` is the thing that names them.
    pub fn find_one(&self, students: &[Student], key: &str, what: &str) -> Result<Option<usize>> {
        match self.find(key)[..] {
            [first, second, ..] => {
                let (first, second) = (&students[first].id, &students[second].id);
                bail!("{what}: \"{key}\" could be {first} or {second}. Use the id.")
            }
            [place] => Ok(Some(place)),
            [] => Ok(None),
        }
    }

    /// The notice for when `key` means nobody.
    pub fn unused(key: &str, what: &str) -> String {
        format!("{what} was not used: \"{key}\" matches no submission.")
    }

    /// The places of those whom `key` could mean. More than one makes it ambiguous.
    pub fn find(&self, key: &str) -> Vec<usize> {
        let id = vec![normal_id(key)];
        let keys = [vec![key.to_string()], id.clone(), id, name_in_any_order(key)];
        let found = |(places, keys): (&HashMap<String, Vec<usize>>, Keys)| {
            let found: BTreeSet<usize> =
                keys.iter().filter_map(|key| places.get(key)).flatten().copied().collect();
            (!found.is_empty()).then(|| Vec::from_iter(found))
        };
        self.0.iter().zip(keys).find_map(found).unwrap_or_default()
    }
}
