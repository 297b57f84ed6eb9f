//! The person in each row of a roster, a gradebook or a table of times.

use super::columns::Column;
use super::table::{Row, Table};
use super::{canvas, classroom50, duplicates, participants, saved_id};
use crate::platforms::intake::Person;

/// What one row of a table says about who it is. An empty field is unknown.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ListedPerson {
    pub person: Person,
    /// From a column headed just "ID", which may hold any kind of id.
    pub any_id: String,
    /// The id of their submission, if the instructor wrote it in.
    pub submission: String,
    pub group: String,
    /// Canvas lists an account that instructors try things with, and Classroom 50 its staff.
    pub is_test_student: bool,
}

impl ListedPerson {
    /// Rows that name nobody are in a table for other reasons.
    pub fn is_nobody(&self) -> bool {
        let person = self.described();
        self.is_test_student
            || !person.label().chars().chain(self.submission.chars()).any(char::is_alphanumeric)
    }

    /// Those of its ids that a spreadsheet has rounded, so that they could be several people's.
    pub fn unclear_ids(&self) -> Vec<&str> {
        let Person { student_id, username, platform_id, .. } = &self.person;
        let all = [student_id, username, platform_id, &self.any_id, &self.submission];
        all.into_iter().map(String::as_str).filter(|id| saved_id::read(id).is_none()).collect()
    }

    /// An id of unknown kind is shown as the student number, unless it is another that we know.
    pub fn described(&self) -> Person {
        let student_id =
            if self.person.student_id.is_empty() { &self.any_id } else { &self.person.student_id };
        Person { student_id: student_id.clone(), ..self.person.clone() }
    }
}

/// One for each of the table's rows.
pub fn rows(table: &Table) -> Vec<ListedPerson> {
    use Column::*;
    let columns =
        [Submission, Id, StudentId, Email, Username, Identifier, Name, FirstName, LastName, Group];
    let columns = columns.map(|column| table.column(column));
    let is_canvas = canvas::is_export(table) && table.column_titled("Section").is_some();
    let numbered = participants::column(table);
    let read = |row: &Row| {
        let [submission, id, student_id, email, username, identifier, name, first, last, group] =
            columns.map(|column| column.map_or("", |column| row.cell(column)));
        let [submission, id, student_id, email, username, identifier] =
            [submission, id, student_id, email, username, identifier].map(bare_id);
        // Canvas's rows about the columns themselves have no id.
        if is_canvas && id.is_empty() && student_id.is_empty() {
            return ListedPerson::default();
        }
        let name = match (name.is_empty(), name.contains(last)) {
            (true, _) => format!("{first} {last}").trim().to_string(),
            (false, true) => name.to_string(),
            (false, false) => format!("{name} {last}"),
        };
        let mut person = Person { name, email, student_id, username, ..Person::default() };
        let mut any_id = String::new();
        if let Some(column) = numbered {
            person.participant = participants::number(&bare_id(row.cell(column))).to_string();
        } else if is_canvas {
            person.platform_id = id;
        } else {
            any_id = id;
            add_identifier(identifier, &mut person, &mut any_id);
        }
        let is_test_student =
            (is_canvas && canvas::is_test_student(&person)) || classroom50::is_staff(table, row);
        ListedPerson { person, any_id, submission, group: group.to_string(), is_test_student }
    };
    let mut rows: Vec<ListedPerson> = table.rows.iter().map(read).collect();
    duplicates::unify(
        &mut rows.iter_mut().map(|row| (&mut row.person, &mut row.any_id)).collect::<Vec<_>>(),
    );
    rows
}

/// GitHub Classroom's identifier is whatever the instructor typed: an address, a name or an id.
/// As a name it beats the one in the same row, which students choose on GitHub.
fn add_identifier(identifier: String, person: &mut Person, any_id: &mut String) {
    let is_a_name = identifier.contains([' ', ',']) && !identifier.contains(char::is_numeric);
    if identifier.contains('@') {
        if person.email.is_empty() {
            person.email = identifier;
        }
    } else if is_a_name {
        person.name = identifier;
    } else if any_id.is_empty() {
        *any_id = identifier;
    }
}

/// Brightspace puts # before an id. One that a spreadsheet has rounded stays as it is.
pub fn bare_id(cell: &str) -> String {
    let cell = cell.trim_start_matches('#');
    saved_id::read(cell).unwrap_or(cell.to_string())
}
