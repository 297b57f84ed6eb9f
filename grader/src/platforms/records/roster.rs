//! Who is in the class: whose each submission is, and who handed in nothing.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::keys::{ids, normal_id};
use super::linker::count_claims;
use super::listed::{self, ListedPerson};
use super::matching;
use super::table::Table;
use crate::common::text;
use crate::platforms::intake::{Person, Student};

/// Headings of a column that says which part of the class a student is taught in.
const SECTION: [&str; 7] =
    ["Section", "Sections", "Section name", "Lab section", "Lab group", "Tutorial group", "Cohort"];

/// Where a roster and a class's submissions disagree.
#[derive(Default)]
pub struct Attendance {
    /// Those who handed in nothing.
    pub absent: Vec<Person>,
    /// The ids of submissions, each with what is odd about whose it is.
    pub doubts: Vec<(String, String)>,
    /// By the id of a submission, where the table has them.
    pub sections: BTreeMap<String, Vec<String>>,
}

/// Gives each student what the roster knows of them.
pub fn identify(table: &Table, students: &mut [Student]) -> Attendance {
    let rows = listed::rows(table);
    let links = matching::link(students, &rows);
    let claims = count_claims(&links, rows.len());
    let name = table.name();

    let mut doubts = Vec::new();
    for (student, linked) in students.iter_mut().zip(&links) {
        if linked.is_empty() {
            let advice = "add a column Submission, with this id in the student's row";
            let doubt = format!("This matches nobody in {name}, or several people: {advice}.");
            doubts.push((student.id.clone(), doubt));
            continue;
        } else if linked.iter().any(|&row| claims[row] > 1) {
            let doubt = format!("Another submission matches the same person in {name}.");
            doubts.push((student.id.clone(), doubt));
        }
        update_people(student, &linked.iter().map(|&row| &rows[row]).collect::<Vec<_>>());
    }
    Attendance {
        absent: absent(&rows, &claims),
        doubts,
        sections: sections(table, students, &links),
    }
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
fn update_people(student: &mut Student, rows: &[&ListedPerson]) {
    let mut people: Vec<Person> = Vec::new();
    for row in rows {
        // An id of unknown kind is the student number, unless the platform knows it as another.
        let is_known = |known: &Person| {
            [&known.platform_id, &known.participant, &known.username, &known.email]
                .contains(&&row.any_id)
        };
        let person =
            if student.people.iter().any(is_known) { row.person.clone() } else { row.described() };
        people.extend((!people.contains(&person)).then_some(person));
    }
    // The number beside a Moodle group's name is the group's, and no member's.
    let is_the_group =
        |known: &Person| rows.iter().any(|row| row.group.eq_ignore_ascii_case(&known.name));
    student.people = match (&people[..], &student.people[..]) {
        ([listed], [known]) if !is_the_group(known) => vec![merge(listed, known)],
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
    Person { name: listed.filled_from(&known).name, ..known.filled_from(listed) }
}
