//! "Participant 7301", by which a row of Moodle's grading worksheet says who it is.

use super::columns::Column;
use super::table::Table;

/// How the word for a participant begins, in lower case.
const PARTICIPANT: [&str; 9] = [
    "participant",
    "partecipante",
    "teilnehme",
    "deelnemer",
    "deltag",
    "deltak",
    "osallistuja",
    "uczestnik",
    "参加者",
];

pub fn is_the_word(word: &str) -> bool {
    let word = word.to_lowercase();
    PARTICIPANT.iter().any(|start| word.starts_with(start))
}

/// The column of "Participant 7301", if the table has one.
pub fn column(table: &Table) -> Option<usize> {
    let is_by_moodle = table.column(Column::MaximumGrade).is_some()
        || table.column_titled("Last modified (submission)").is_some();
    let identifier = table.column(Column::Identifier);
    let is_a_participant = |column: usize, cell: &str| {
        let word = &cell[..cell.len() - number(cell).len()];
        let is_known = is_the_word(word);
        let may_be_one = is_by_moodle && (Some(column) == identifier || !word.is_empty());
        !number(cell).is_empty() && (is_known || may_be_one)
    };
    // Whatever its heading, Moodle puts it first.
    let columns = [identifier, Some(0)];
    let fits = |&column: &usize| {
        let rows = table.rows.iter().filter(|row| is_a_participant(column, row.cell(column)));
        2 * rows.count() > table.rows.len()
    };
    columns.into_iter().flatten().find(fits)
}

/// The number that ends a cell.
pub fn number(cell: &str) -> &str {
    &cell[cell.trim_end_matches(|mark: char| mark.is_ascii_digit()).len()..]
}
