//! Who is in the class: whose each submission is, and who handed in nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::keys::{ids, normal_id};
use super::linker::Matches;
use super::listed::{self, ListedPerson};
use super::table::Table;
use super::{groups, matching, moodle_number};
use crate::common::text;
use crate::platforms::intake::{Person, Student};

/// Headings of a column that says which part of the class a student is taught in.
const SECTION: [&str; 7] =
    ["Section", "Sections", "Section name", "Lab section", "Lab group", "Tutorial group", "Cohort"];

/// What settles whose a submission is.
pub const ADVICE: &str = "add a column Submission, with this id in the student's row";

/// Where a roster and a class's submissions disagree.
#[derive(Default)]
pub struct Attendance {
    /// Those who handed in nothing.
    pub absent: Vec<Person>,
    /// The ids of submissions, each with what is odd about whose it is.
    pub doubts: Vec<(String, String)>,
    /// The ids of those whom no row could be.
    pub strangers: HashSet<String>,
    /// By the id of a submission, where the table has them.
    pub sections: BTreeMap<String, Vec<String>>,
}

/// Gives each student what the roster knows of them.
pub fn identify(table: &Table, students: &mut [Student]) -> Attendance {
    let rows = listed::rows(table);
    let Matches { links, rivals, is_a_group, claims } = matching::link(students, &rows);
    let (name, other_groups) = (table.name(), unclaimed_groups(&rows, &claims));

    let (mut doubts, mut strangers) = (Vec::new(), HashSet::new());
    for (index, (student, linked)) in students.iter_mut().zip(&links).enumerate() {
        let mut doubt = |text| doubts.push((student.id.clone(), text));
        let own: Vec<&ListedPerson> = linked.iter().map(|&row| &rows[row]).collect();
        if linked.is_empty() && rivals[index].is_empty() {
            strangers.insert(student.id.clone());
        } else if linked.is_empty() {
            doubt(format!("It is unclear which row of {name} this is: {ADVICE}."));
        } else if linked.iter().any(|&row| claims[row] > 1) {
            doubt(format!("Another submission matches the same person in {name}."));
        }
        for row in own.iter().filter(|_| is_a_group[index]) {
            let person = row.described();
            if let Some(other) =
                other_groups.get(&person).filter(|it| groups::identity(it) != groups::identity(row))
            {
                let (who, other) = (person.label(), &other.group);
                doubt(format!("{who} is in this group in {name}, and also in {other}."));
            }
        }
        if !own.is_empty() {
            update_people(student, &own, is_a_group[index]);
        }
    }
    let sections = sections(table, students, &links);
    Attendance { absent: absent(&rows, &claims), doubts, strangers, sections }
}

/// By person, a row that puts them in a group which has no submission.
fn unclaimed_groups<'r>(
    rows: &'r [ListedPerson],
    claims: &[usize],
) -> HashMap<Person, &'r ListedPerson> {
    let free = rows.iter().zip(claims).filter(|(_, claims)| **claims == 0).map(|(row, _)| row);
    let free = free.filter(|row| !row.group.is_empty() && !row.is_nobody());
    free.map(|row| (row.described(), row)).collect()
}

/// Canvas joins the sections of a student who is in several with "and".
fn sections(
    table: &Table,
    students: &[Student],
    links: &[BTreeSet<usize>],
) -> BTreeMap<String, Vec<String>> {
    let column = SECTION.iter().find_map(|heading| table.column_titled(heading));
    let Some(column) = column else { return BTreeMap::new() };
    let of_student = |(student, linked): (&Student, &BTreeSet<usize>)| {
        let names = linked.iter().flat_map(|&row| table.rows[row].cell(column).split(" and "));
        let names: BTreeSet<String> =
            names.filter(|name| !name.is_empty()).map(text::printable).collect();
        (!names.is_empty()).then(|| (student.id.clone(), Vec::from_iter(names)))
    };
    students.iter().zip(links).filter_map(of_student).collect()
}

/// Replaces what the platform said of a student's people by what their `rows` say.
fn update_people(student: &mut Student, rows: &[&ListedPerson], is_a_group: bool) {
    let mut people: Vec<Person> = Vec::new();
    for row in rows {
        // An id of unknown kind is the student number, unless the platform knows it as another.
        let is_known = |known: &Person| {
            [&known.platform_id, &known.participant, &known.username, &known.email]
                .iter()
                .any(|id| normal_id(id) == normal_id(&row.any_id))
        };
        let person =
            if student.people.iter().any(is_known) { row.person.clone() } else { row.described() };
        people.extend((!people.contains(&person)).then_some(person));
    }
    student.people = match (&people[..], &student.people[..]) {
        // The number beside a group's name is no member's.
        ([listed], [known]) if !is_a_group => vec![merge(listed, known)],
        // A member of the group whom the roster lacks is still a member.
        (_, known) if known.len() > people.len() => return,
        _ => people,
    };
}

/// The people in rows that no submission claims, each once.
fn absent(rows: &[ListedPerson], claims: &[usize]) -> Vec<Person> {
    let person = |row: &ListedPerson| match row.described() {
        nobody if nobody == Person::default() => Person { name: row.submission.clone(), ..nobody },
        person => person,
    };
    let (present, others): (Vec<_>, Vec<_>) = rows
        .iter()
        .zip(claims)
        .filter(|(row, _)| !row.is_nobody())
        .partition(|(_, claims)| **claims > 0);
    // Namesakes with no ids look the same, and only one of them may have handed in.
    let has_an_id = |person: &Person| ids(person).iter().any(|id| !id.is_empty());
    let mut seen: HashSet<Person> =
        present.into_iter().map(|(row, _)| person(row)).filter(has_an_id).collect();
    others.into_iter().map(|(row, _)| person(row)).filter(|one| seen.insert(one.clone())).collect()
}

/// The roster spells names best; the platform knows its own ids best.
fn merge(listed: &Person, known: &Person) -> Person {
    let mut known = known.clone();
    // Brightspace does not say which kind of id is in a folder's name.
    if !listed.username.is_empty() && normal_id(&known.username) == normal_id(&listed.student_id) {
        known.username.clear();
    }
    // Beside another name, Moodle's number may be a group's.
    if !listed.participant.is_empty() || !moodle_number::may_be_one(&known, listed) {
        known.participant.clear();
    }
    Person { name: listed.filled_from(&known).name, ..known.filled_from(listed) }
}
