//! Who is in the class, and when each of them handed in.

use anyhow::{Context, Result};

use super::columns::Column;
use super::listed;
use super::matching::link;
use super::table::Table;
use crate::intake::{Person, Student};
use crate::moment::{self, Stamp};

#[derive(Default)]
pub struct Attendance {
    /// Those who handed in nothing.
    pub absent: Vec<Person>,
    /// The ids of submissions, each with what is odd about whose it is.
    pub doubts: Vec<(String, String)>,
}

/// Gives each student what the roster knows of them.
pub fn call(table: &Table, students: &mut [Student]) -> Attendance {
    let rows = listed::rows(table);
    let links = link(students, &rows);
    let name = table.path.file_name().unwrap_or_default().to_string_lossy();
    let mut claims = vec![0; rows.len()];
    links.iter().flatten().for_each(|&row| claims[row] += 1);

    let mut attendance = Attendance::default();
    for (student, linked) in students.iter_mut().zip(&links) {
        if linked.is_empty() {
            let advice = "add a column Submission, with this id in the student's row";
            let doubt = format!("This matches nobody in {name}, or several people: {advice}.");
            attendance.doubts.push((student.id.clone(), doubt));
            continue;
        } else if linked.iter().any(|&row| claims[row] > 1) {
            let doubt = format!("Another submission matches the same person in {name}.");
            attendance.doubts.push((student.id.clone(), doubt));
        }
        let mut people: Vec<Person> = Vec::new();
        for row in linked.iter().map(|&row| &rows[row]) {
            let is_known = |known: &Person| {
                [&known.platform_id, &known.participant, &known.username, &known.email]
                    .contains(&&row.any_id)
            };
            let person = if student.people.iter().any(is_known) {
                row.person.clone()
            } else {
                row.described()
            };
            people.extend((!people.contains(&person)).then_some(person));
        }
        // The number beside a Moodle group's name is the group's, and no member's.
        let is_the_group = |known: &Person| {
            linked.iter().any(|&row| rows[row].group.eq_ignore_ascii_case(&known.name))
        };
        student.people = match (&people[..], &student.people[..]) {
            ([listed], [known]) if !is_the_group(known) => vec![merge(listed, known)],
            // A member of the group whom the roster lacks is still a member.
            (_, known) if known.len() > people.len() => continue,
            _ => people,
        };
    }
    for (row, _) in
        rows.iter().zip(&claims).filter(|(row, claims)| **claims == 0 && !row.is_nobody())
    {
        let mut person = row.described();
        if person == Person::default() {
            person.name.clone_from(&row.submission);
        }
        attendance.absent.extend((!attendance.absent.contains(&person)).then_some(person));
    }
    attendance
}

/// The roster spells names best; the platform knows its own ids best.
fn merge(listed: &Person, known: &Person) -> Person {
    let either =
        |first: &String, second: &String| if first.is_empty() { second } else { first }.clone();
    Person {
        name: either(&listed.name, &known.name),
        email: either(&known.email, &listed.email),
        student_id: either(&known.student_id, &listed.student_id),
        username: either(&known.username, &listed.username),
        platform_id: either(&known.platform_id, &listed.platform_id),
        participant: either(&known.participant, &listed.participant),
    }
}

/// Gives a time to each attempt that came without one. Of several rows, the latest counts.
/// Returns a remark on each row with a time that is nobody's.
pub fn add_times(table: &Table, students: &mut [Student]) -> Result<Vec<String>> {
    let column = table.column(Column::Time).with_context(|| {
        format!("{} has no column of times, such as Submitted", table.path.display())
    })?;
    let date = table.column_titled("Date").filter(|_| table.column_titled("Time") == Some(column));
    let mut stamps = Vec::new();
    for row in &table.rows {
        let cell = format!("{} {}", date.map_or("", |date| row.cell(date)), row.cell(column));
        let cell = cell.trim();
        let problem = format!(
            "\"{cell}\" is not a date and time like 2027-01-15 17:00:00 or 15 January 2027, 5:00 PM"
        );
        let is_empty = ["", "-"].contains(&cell);
        stamps.push(if is_empty {
            None
        } else {
            Some(moment::parse(cell).ok_or_else(|| table.error(row, &problem))?)
        });
    }
    let links = link(students, &listed::rows(table));
    let is_unused = |index: &usize| {
        stamps[*index].is_some() && !links.iter().any(|linked| linked.contains(index))
    };
    let remark = |index: usize| {
        table
            .error(&table.rows[index], "this time matches no one submission, and was not used.")
            .to_string()
    };
    let unused = (0..stamps.len()).filter(is_unused).map(remark).collect();
    for (student, linked) in students.iter_mut().zip(links) {
        let in_order = |stamp: &Stamp| stamp.resolve(Some(&jiff::tz::TimeZone::UTC));
        let Some(stamp) = linked.iter().filter_map(|&row| stamps[row]).max_by_key(in_order) else {
            continue;
        };
        student
            .attempts
            .iter_mut()
            .filter(|attempt| in_order(&attempt.stamp).is_none())
            .for_each(|attempt| attempt.stamp = stamp);
    }
    Ok(unused)
}
