//! Whether the number in a Moodle folder's name is a participant's. In a download of teams it is
//! the group's id, which may equal a stranger's number, and only the name beside it tells.

use std::collections::HashMap;

use super::keys::{name_in_any_order, share_a_word};
use super::listed::ListedPerson;
use super::participants;
use crate::platforms::intake::{Person, Student};

/// What a class and a table show of the kind of download.
pub struct Numbers {
    has_groups: bool,
    /// Whether most numbers stand beside their participant's name, or all beside the same word.
    are_of_people: bool,
}

impl Numbers {
    pub fn of(students: &[Student], rows: &[ListedPerson]) -> Self {
        let listed: HashMap<&str, &str> =
            rows.iter().map(|row| (&*row.person.participant, &*row.person.name)).collect();
        let people = students.iter().flat_map(|student| &student.people);
        let people: Vec<&Person> = people.filter(|one| !one.participant.is_empty()).collect();
        let agree = people.iter().filter(|one| {
            listed.get(&*one.participant).is_some_and(|name| is_the_same(&one.name, name))
        });
        let is_blind = people.len() > 1 && people.iter().all(|one| one.name == people[0].name);
        Self {
            has_groups: rows.iter().any(|row| !row.group.is_empty()),
            are_of_people: is_blind || 2 * agree.count() > people.len(),
        }
    }

    /// Whether `person`, who has the number of the `listed` one, is that participant.
    pub fn is_of(&self, person: &Person, listed: &Person) -> bool {
        // A Moodle worksheet has groups only if the work is by teams.
        match self.has_groups {
            true => is_nameless(person) || is_the_same(&person.name, &listed.name),
            false => self.are_of_people || may_be_one(person, listed),
        }
    }
}

/// Whether nothing in their names tells them apart.
pub fn may_be_one(person: &Person, listed: &Person) -> bool {
    is_nameless(person) || is_nameless(listed) || share_a_word(&person.name, &listed.name)
}

/// With blind marking, everyone is called "Participant".
fn is_nameless(person: &Person) -> bool {
    let word = person.name.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == ' ');
    person.name.is_empty() || (!word.contains(' ') && participants::is_the_word(word))
}

/// Some sites put the username before the name in a download.
fn is_the_same(one: &str, other: &str) -> bool {
    let forms = name_in_any_order(other);
    let mut own = [one]
        .into_iter()
        .chain(one.split_once(' ').map(|(_, rest)| rest).filter(|rest| rest.contains(' ')));
    own.any(|name| name_in_any_order(name).first().is_some_and(|form| forms.contains(form)))
}
