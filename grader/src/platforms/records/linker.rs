//! Links rows to submissions by keys that they share, and refuses links that are in doubt.

use std::collections::{BTreeSet, HashMap};

use super::keys::{Keys, ids};
use super::listed::ListedPerson;
use crate::platforms::intake::{Person, Student};

/// For each student, the places of the rows that are theirs: several for a group.
pub type Links = Vec<BTreeSet<usize>>;

/// How far a shared key is believed.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// Every row that fits.
    Sure,
    /// Every row that fits, for a submission that is nobody's so far.
    Group,
    /// Only where the key fits one student and one row, and their ids do not say otherwise.
    IfUnique,
}

/// The links that have been made so far between a class and a table.
pub struct Linker<'a> {
    pub students: &'a [Student],
    rows: &'a [ListedPerson],
    links: Links,
}

impl<'a> Linker<'a> {
    pub fn new(students: &'a [Student], rows: &'a [ListedPerson]) -> Self {
        Self { students, rows, links: vec![BTreeSet::new(); students.len()] }
    }

    pub fn into_links(self) -> Links {
        self.links
    }

    /// Links each student who still lacks a row to the free rows that share a key with them.
    pub fn link(
        &mut self,
        trust: Trust,
        student_keys: impl Fn(&Student) -> Keys,
        row_keys: impl Fn(&ListedPerson) -> Keys,
    ) {
        let free_rows = self.free_rows_by_key(row_keys);
        let fitting = |(student, linked): (&Student, &BTreeSet<usize>)| {
            let wanted = if trust == Trust::Group { 1 } else { student.head_count() };
            if linked.len() >= wanted {
                return BTreeSet::new();
            }
            let keys = student_keys(student);
            let found = keys.iter().filter_map(|key| free_rows.get(key)).flatten().copied();
            found
                .filter(|&row| trust != Trust::IfUnique || !self.contradicts(student, row))
                .collect()
        };
        let found: Links = self.students.iter().zip(&self.links).map(fitting).collect();
        let claims = count_claims(&found, self.rows.len());
        for (place, found) in found.into_iter().enumerate() {
            let is_unique = self.count_people(&found) <= self.students[place].head_count()
                && found.iter().all(|&row| claims[row] == 1);
            if trust != Trust::IfUnique || is_unique {
                self.links[place].extend(found);
            }
        }
    }

    fn free_rows_by_key(
        &self,
        keys: impl Fn(&ListedPerson) -> Keys,
    ) -> HashMap<String, Vec<usize>> {
        let taken: BTreeSet<usize> = self.links.iter().flatten().copied().collect();
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, row) in self.rows.iter().enumerate().filter(|(place, _)| !taken.contains(place))
        {
            for key in keys(row).into_iter().filter(|key| !key.is_empty()) {
                by_key.entry(key).or_default().push(place);
            }
        }
        by_key
    }

    /// Rows that say the same are one person, listed twice.
    fn count_people(&self, rows: &BTreeSet<usize>) -> usize {
        let who = |&row: &usize| (ids(&self.rows[row].described()), &self.rows[row].person.name);
        rows.iter().map(who).collect::<BTreeSet<_>>().len()
    }

    /// Two students of one name are told apart by any id that both sides have.
    fn contradicts(&self, student: &Student, row: usize) -> bool {
        // A username may be the university's on one side and a code host's on the other.
        let [theirs @ .., _username] = ids(&self.rows[row].person);
        let differs = |person: &Person| {
            let mut pairs = ids(person).into_iter().zip(&theirs);
            pairs.any(|(ours, theirs)| !ours.is_empty() && !theirs.is_empty() && ours != *theirs)
        };
        !student.people.is_empty() && student.people.iter().all(differs)
    }
}

/// For each of a table's `rows`, how many students are linked to it.
pub fn count_claims(links: &Links, rows: usize) -> Vec<usize> {
    let mut claims = vec![0; rows];
    links.iter().flatten().for_each(|&row| claims[row] += 1);
    claims
}
