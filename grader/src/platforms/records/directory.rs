//! Looks up the student whom an instructor means by an id or a name.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail};

use super::keys::{Keys, everyday_ids, ids, name_in_any_order, normal_id};
use crate::platforms::intake::{Person, Student};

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

    /// One in which each place is a person's.
    pub fn of_people(people: &[Person]) -> Self {
        let alone = |person: &Person| Student {
            id: String::new(),
            people: vec![person.clone()],
            attempts: Vec::new(),
        };
        Self::of(&people.iter().map(alone).collect::<Vec<_>>())
    }

    /// Whether `key` is the id of a submission, and not only of someone in it.
    pub fn is_an_id(&self, key: &str) -> bool {
        self.0[0].contains_key(key) || self.0[1].contains_key(&normal_id(key))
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
            [index] => Ok(Some(index)),
            [] => Ok(None),
        }
    }

    /// The notice for when `key` means nobody.
    pub fn unused(key: &str, what: &str) -> String {
        format!("{what} was not used: \"{key}\" matches no submission.")
    }

    /// The places of those whom `key` could mean. More than one makes it ambiguous.
    pub fn find(&self, key: &str) -> Vec<usize> {
        self.find_from(0, key)
    }

    /// Like [`Self::find`], but only by people's own ids and names.
    pub fn find_person(&self, key: &str) -> Vec<usize> {
        self.find_from(2, key)
    }

    /// The places of those whom a `key` that matches nobody may be meant for: all with an id or a
    /// name that is spelt much like it. Failing those, an address or a number may be anyone's whose
    /// own is not known.
    pub fn near(students: &[Student], key: &str) -> Vec<usize> {
        let spellings = |text: &str| {
            let words =
                text.split(|mark: char| !mark.is_alphanumeric()).flat_map(name_in_any_order);
            [name_in_any_order(text), words.filter(|word| word.chars().count() > 2).collect()]
        };
        let [wholes, words] = spellings(key.split('@').next().unwrap_or_default());
        let is_like = |known: &String| {
            let [own, own_words] = spellings(known.split('@').next().unwrap_or_default());
            let is_a_slip = |one: &String, other: &String| {
                strsim::osa_distance(one, other) <= 1 + one.len().min(other.len()) / 8
            };
            wholes.iter().any(|whole| {
                own_words.contains(whole) || own.iter().any(|own| is_a_slip(whole, own))
            }) || words.iter().any(|word| own.contains(word))
        };
        let known = |student: &Student| -> Keys {
            let of_person =
                |person: &Person| [everyday_ids(person), vec![person.name.clone()]].concat();
            student.people.iter().flat_map(of_person).chain([student.id.clone()]).collect()
        };
        let those = |fits: &dyn Fn(Keys) -> bool| -> Vec<usize> {
            (0..students.len()).filter(|&index| fits(known(&students[index]))).collect()
        };
        let alike = those(&|known| known.iter().any(is_like));
        let sign: fn(char) -> bool =
            if key.contains('@') { |mark| mark == '@' } else { char::is_numeric };
        if alike.is_empty() && key.contains(sign) {
            return those(&|known| !known.iter().any(|own| own.contains(sign)));
        }
        alike
    }

    /// `surest` is the first kind of key to try.
    fn find_from(&self, surest: usize, key: &str) -> Vec<usize> {
        let id = vec![normal_id(key)];
        let keys = [vec![key.to_string()], id.clone(), id, name_in_any_order(key)];
        let found = |(places, keys): (&HashMap<String, Vec<usize>>, Keys)| {
            let found: BTreeSet<usize> =
                keys.iter().filter_map(|key| places.get(key)).flatten().copied().collect();
            (!found.is_empty()).then(|| Vec::from_iter(found))
        };
        self.0.iter().zip(keys).skip(surest).find_map(found).unwrap_or_default()
    }
}
