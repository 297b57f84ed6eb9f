//! The person in each row of a roster, a gradebook or a table of times.

use super::columns::Column;
use super::table::{Row, Table};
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
}

impl ListedPerson {
    /// Rows that name nobody are in a table for other reasons.
    pub fn is_nobody(&self) -> bool {
        let person = self.described();
        !person.label().chars().chain(self.submission.chars()).any(char::is_alphanumeric)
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
        [Submission, Id, StudentId, Email, Username, Participant, Name, FirstName, LastName, Group];
    let columns = columns.map(|column| table.column(column));
    let is_canvas =
        table.column_titled("Student").is_some() && table.column_titled("Section").is_some();
    let read = |row: &Row| {
        let [submission, id, student_id, email, username, identifier, name, first, last, group] =
            columns.map(|column| column.map_or(String::new(), |column| bare_id(row.cell(column))));
        // Canvas's rows about the columns themselves have no id.
        if is_canvas && id.is_empty() && student_id.is_empty() {
            return ListedPerson::default();
        }
        let name = match (name.is_empty(), name.contains(&last)) {
            (true, _) => format!("{first} {last}").trim().to_string(),
            (false, true) => name,
            (false, false) => format!("{name} {last}"),
        };
        // Moodle writes "Participant 7301".
        let number = identifier
            .split_once(' ')
            .map(|(_, number)| number)
            .filter(|number| number.parse::<u64>().is_ok());
        let participant = number.unwrap_or_default().to_string();
        let (platform_id, any_id) = match is_canvas {
            true => (id, String::new()),
            false if id.is_empty() && number.is_none() => (String::new(), identifier),
            false => (String::new(), id),
        };
        ListedPerson {
            person: Person { name, email, student_id, username, platform_id, participant },
            any_id,
            submission,
            group,
        }
    };
    table.rows.iter().map(read).collect()
}

/// Brightspace puts # before an id, and some put ="..." round it, to keep its zeros.
fn bare_id(cell: &str) -> String {
    cell.strip_prefix("=\"")
        .map_or(cell, |rest| rest.trim_end_matches('"'))
        .trim_start_matches('#')
        .to_string()
}
