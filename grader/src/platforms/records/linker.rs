//! Links rows to submissions by keys that they share, and refuses links that are in doubt.

use std::collections::{BTreeSet, HashMap};

use super::groups;
use super::keys::{Keys, ids};
use super::listed::ListedPerson;
use crate::platforms::intake::{Person, Student};

/// For each student, the places of some rows.
pub type Links = Vec<BTreeSet<usize>>;

/// What a table has for each student of a class.
pub struct Matches {
    /// The rows that are theirs: several for a group.
    pub links: Links,
    /// Rows that may be theirs, and that went to nobody.
    pub rivals: Links,
    /// Whether their rows were found by a group's name.
    pub is_a_group: Vec<bool>,
    /// For each row, how many students are linked to it.
    pub claims: Vec<usize>,
}

/// How far a shared key is believed.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// Every row that fits.
    Sure,
    /// Every row that fits, unless they are more people than the work is by.
    Id,
    /// Only where the key fits one student and one row, and their ids do not say otherwise.
    IfUnique,
}

/// The links that have been made so far between a class and a table.
pub struct RowMatcher<'a> {
    pub students: &'a [Student],
    pub rows: &'a [ListedPerson],
    found: Matches,
}

impl<'a> RowMatcher<'a> {
    pub fn new(students: &'a [Student], rows: &'a [ListedPerson]) -> Self {
        let none = vec![BTreeSet::new(); students.len()];
        let (is_a_group, claims) = (vec![false; students.len()], vec![0; rows.len()]);
        Self {
            students,
            rows,
            found: Matches { links: none.clone(), rivals: none, is_a_group, claims },
        }
    }

    pub fn finish(self) -> Matches {
        let mut found = self.found;
        found.rivals.iter_mut().for_each(|rivals| rivals.retain(|&row| found.claims[row] == 0));
        found
    }

    /// Links each student who still lacks a row to the free rows that share a key with them.
    pub fn link(
        &mut self,
        trust: Trust,
        student_keys: impl Fn(&Student) -> Keys,
        row_keys: impl Fn(&ListedPerson) -> Keys,
    ) {
        self.link_if(trust, student_keys, row_keys, |_, _| true);
    }

    /// The same, for those pairs alone that `may_be_one`.
    pub fn link_if(
        &mut self,
        trust: Trust,
        student_keys: impl Fn(&Student) -> Keys,
        row_keys: impl Fn(&ListedPerson) -> Keys,
        may_be_one: impl Fn(&Student, &ListedPerson) -> bool,
    ) {
        let mut free = self.rows_by_key(row_keys, |row| self.found.claims[row] == 0);
        // An id that two people have says nothing, and their other ids may.
        free.retain(|_, rows| trust != Trust::Id || self.count_people(rows) == 1);
        let fitting = |(student, linked): (&Student, &BTreeSet<usize>)| {
            if linked.len() >= student.head_count() {
                return BTreeSet::new();
            }
            let keys = student_keys(student);
            let found = keys.iter().filter_map(|key| free.get(key)).flatten().copied();
            found
                .filter(|&row| may_be_one(student, &self.rows[row]))
                .filter(|&row| trust != Trust::IfUnique || !self.contradicts(student, row))
                .collect()
        };
        let found: Links = self.students.iter().zip(&self.found.links).map(fitting).collect();
        let mut claims = vec![0; self.rows.len()];
        found.iter().flatten().for_each(|&row| claims[row] += 1);
        for (index, found) in found.into_iter().enumerate() {
            let are_few = self.count_people(&found) <= self.students[index].head_count();
            let is_believed = match trust {
                Trust::Sure => true,
                Trust::Id => are_few,
                Trust::IfUnique => are_few && found.iter().all(|&row| claims[row] == 1),
            };
            self.add(index, found, is_believed);
        }
    }

    /// Links each student who has no row to the group that has their name, once both are `spelt`
    /// alike. A spelling that two groups share links nobody.
    pub fn link_groups(
        &mut self,
        name: impl Fn(&Student) -> Option<&str>,
        spelt: fn(&str) -> String,
    ) {
        let by_name = self.rows_by_key(|row| vec![spelt(&row.group)], |_| true);
        let mut members = self.rows_by_key(|row| vec![groups::identity(row)], |_| true);
        members.values_mut().for_each(|rows| rows.retain(|&row| self.found.claims[row] == 0));
        for (index, student) in self.students.iter().enumerate() {
            let rows = name(student).and_then(|name| by_name.get(&spelt(name)));
            let Some(rows) = rows.filter(|_| self.found.links[index].is_empty()) else { continue };
            let named: BTreeSet<String> =
                rows.iter().map(|&row| groups::identity(&self.rows[row])).collect();
            let found: BTreeSet<usize> =
                named.iter().filter_map(|group| members.get(group)).flatten().copied().collect();
            self.found.is_a_group[index] = named.len() == 1 && !found.is_empty();
            self.add(index, found, named.len() == 1);
        }
    }

    /// Notes that a row may be the student's, for each student with no row whom it `fits`.
    pub fn suspect(&mut self, row: usize, fits: impl Fn(&Student) -> bool) {
        for (index, student) in self.students.iter().enumerate() {
            if self.found.links[index].is_empty() && fits(student) {
                self.found.rivals[index].insert(row);
            }
        }
    }

    fn add(&mut self, index: usize, rows: BTreeSet<usize>, is_believed: bool) {
        if is_believed {
            rows.iter().for_each(|&row| self.found.claims[row] += 1);
            self.found.links[index].extend(rows);
        } else {
            self.found.rivals[index].extend(rows);
        }
    }

    fn rows_by_key(
        &self,
        keys: impl Fn(&ListedPerson) -> Keys,
        is_wanted: impl Fn(usize) -> bool,
    ) -> HashMap<String, BTreeSet<usize>> {
        let mut by_key: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for (index, row) in self.rows.iter().enumerate().filter(|&(index, _)| is_wanted(index)) {
            for key in keys(row).into_iter().filter(|key| !key.is_empty()) {
                by_key.entry(key).or_default().insert(index);
            }
        }
        by_key
    }

    /// Rows that say the same are one person, listed twice.
    fn count_people(&self, rows: &BTreeSet<usize>) -> usize {
        if rows.len() < 2 {
            return rows.len();
        }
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
