//! What sets Canvas's gradebook export apart from other tables.

use super::keys::name_in_any_order;
use super::table::Table;
use crate::platforms::intake::Person;

/// The login that Canvas makes up for its test student is a SHA-1 hash.
const MADE_UP_LOGIN_LENGTH: usize = 40;

/// The headings, in lower case, of the columns that Canvas finds a student by.
const ABOUT_STUDENTS: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
];

/// Canvas passes over a column that has one of the first words before one of the second.
const OF_A_TOTAL: [(&str, &[&str]); 3] = [
    ("Current", &["Score", "Points", "Grade"]),
    ("Final", &["Score", "Points", "Grade"]),
    ("Override", &["Score", "Grade"]),
];

pub fn says_who(heading: &str) -> bool {
    ABOUT_STUDENTS.contains(&heading.to_lowercase().as_str())
}

/// A heading that Canvas would not take for a total's, if it would so take this one. It minds
/// letter case there, and finds an assignment by the number in brackets.
pub fn respelt(heading: &str) -> Option<String> {
    let pairs = OF_A_TOTAL.iter().flat_map(|(first, rest)| rest.iter().map(move |it| (first, it)));
    let respelt = pairs.fold(heading.to_string(), |heading, (first, second)| {
        heading.replace(&format!("{first} {second}"), &format!("{first} {}", second.to_lowercase()))
    });
    (respelt != heading).then_some(respelt)
}

/// Whether a table opens as Canvas's does, with names in one column or in two. A roster may have
/// the second kind of heading too, so that needs another sign.
pub fn is_export(table: &Table) -> bool {
    let has = |heading| table.column_titled(heading).is_some();
    let has_an_assignment = table.heading.cells.iter().any(|heading| is_an_assignment(heading));
    let has_two_names =
        has("LastName") && has("FirstName") && (has("SIS Login ID") || has_an_assignment);
    has("ID") && (has("Student") || has_two_names)
}

/// Whether a heading ends with a number in brackets, as in "Lab 1 (8830)".
pub fn is_an_assignment(heading: &str) -> bool {
    let bracketed = heading.trim().strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    bracketed.is_some_and(|(_, number)| number.parse::<u64>().is_ok())
}

/// Whether this is the account behind Student View. Its name is translated, and its login is not.
pub fn is_test_student(person: &Person) -> bool {
    let login = &person.username;
    let is_made_up =
        login.len() == MADE_UP_LOGIN_LENGTH && login.bytes().all(|byte| byte.is_ascii_hexdigit());
    name_in_any_order(&person.name).iter().any(|name| name == "teststudent")
        || (is_made_up && person.student_id.is_empty())
}
