//! Rows of one table that are about the same person.

use std::collections::HashMap;

use super::keys::{ids, name_in_any_order, normal_id};
use crate::platforms::intake::Person;

/// An id that more people than this have, such as "n/a", says nothing about them.
const MOST_TRIED: usize = 8;

/// Gives all the rows of one person the same details: the first row's, with its gaps filled from
/// the others. Each row comes with its id of unknown kind.
pub fn unify(rows: &mut [(&mut Person, &mut String)]) {
    let mut people: Vec<(Person, String)> = Vec::new();
    let mut by_key: HashMap<(usize, String), Vec<usize>> = HashMap::new();
    let mut places = Vec::new();
    for (person, any_id) in rows.iter() {
        let own = all_ids(person, any_id);
        let mut keys: Vec<_> =
            own.iter().cloned().enumerate().filter(|(_, id)| !id.is_empty()).collect();
        if keys.is_empty() {
            // Any id that it has is a rounded one.
            let Person { name, student_id, username, platform_id, .. } = &**person;
            let written =
                [name, student_id, username, platform_id, any_id].map(|it| it.to_lowercase());
            keys.push((own.len(), written.join("\n")));
        }
        let is_the_same = |&index: &usize| {
            let (known, known_id) = &people[index];
            are_one(&all_ids(known, known_id), &own, &known.name, &person.name)
        };
        let sharing = keys.iter().filter_map(|key| by_key.get(key));
        let found =
            sharing.flat_map(|places| places.iter().take(MOST_TRIED)).copied().find(is_the_same);
        let index = found.unwrap_or(people.len());
        people.resize(people.len().max(index + 1), Default::default());
        let (known, known_id) = &mut people[index];
        *known = known.filled_from(person);
        if known_id.is_empty() {
            known_id.clone_from(any_id);
        }
        keys.into_iter().for_each(|key| by_key.entry(key).or_default().push(index));
        places.push(index);
    }
    for ((person, any_id), index) in rows.iter_mut().zip(places) {
        (**person, **any_id) = people[index].clone();
    }
}

/// Whether two people share an id, and nothing else tells them apart.
pub fn are_one_person(one: &Person, other: &Person) -> bool {
    let (own, theirs) = (ids(one), ids(other));
    own.iter().zip(&theirs).any(|(own, theirs)| !own.is_empty() && own == theirs)
        && are_one(&own, &theirs, &one.name, &other.name)
}

fn all_ids(person: &Person, any_id: &str) -> Vec<String> {
    ids(person).into_iter().chain([normal_id(any_id)]).collect()
}

/// Two rows that share an id are one person, unless another id or the name says otherwise.
fn are_one(ids: &[String], other_ids: &[String], name: &str, other_name: &str) -> bool {
    let pairs = ids.iter().zip(other_ids);
    let ids_agree =
        pairs.clone().all(|(one, other)| one.is_empty() || other.is_empty() || one == other);
    let share_an_address = pairs.clone().any(|(one, other)| one == other && one.contains('@'));
    let (forms, other_forms) = (name_in_any_order(name), name_in_any_order(other_name));
    let names_agree =
        forms.is_empty() || other_forms.first().is_none_or(|form| forms.contains(form));
    ids_agree && (names_agree || share_an_address)
}
