//! Moodle's grading worksheet: who each row is, and what it says of drafts and extensions.
//!
//! A status is several remarks joined by " - ", in the site's language. Only an extension has
//! a date in it, so that is found in any language.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;

use super::columns::Column;
use super::table::Table;
use crate::common::moment;
use crate::course::Late;

/// How the word for a participant begins. Like the words below, these are in lower case.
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
const DRAFT: [&str; 12] = [
    "draft",
    "entwurf",
    "kladwerk",
    "concept",
    "utkast",
    "brouillon",
    "borrador",
    "esborrany",
    "rascunho",
    "bozza",
    "下書き",
    "草稿",
];
const REOPENED: [&str; 6] =
    ["reopened", "erneut geöffnet", "rouvert", "reabiert", "reabert", "riapert"];
/// These find an extension whose date is not even recognised as one.
const EXTENSION: [&str; 8] =
    ["extensi", "verlänger", "erweiter", "extra tijd", "prolong", "ampliad", "prórroga", "prorog"];

/// What a row says of a student's work, besides when it came.
#[derive(Default)]
pub struct Remarks {
    /// Its status, if the student did not finish handing it in.
    pub unfinished: Option<String>,
    /// A later due date, or else the words in which one could not be read.
    pub extension: Option<Result<Timestamp, String>>,
}

/// The column of "Participant 7301", if the table has one.
pub fn participant_column(table: &Table) -> Option<usize> {
    let is_by_moodle = table.column(Column::MaximumGrade).is_some()
        || table.column_titled("Last modified (submission)").is_some();
    let identifier = table.column(Column::Identifier);
    let is_a_participant = |column: usize, cell: &str| {
        let word = cell[..cell.len() - participant(cell).len()].to_lowercase();
        let is_known = PARTICIPANT.iter().any(|start| word.starts_with(start));
        let may_be_one = is_by_moodle && (Some(column) == identifier || !word.is_empty());
        !participant(cell).is_empty() && (is_known || may_be_one)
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
pub fn participant(cell: &str) -> &str {
    &cell[cell.trim_end_matches(|mark: char| mark.is_ascii_digit()).len()..]
}

/// One for each of the table's rows.
pub fn remarks(table: &Table, late: &Late) -> Vec<Remarks> {
    let cells = |column| {
        let place = table.column(column);
        table.rows.iter().map(move |row| place.map_or("", |place| row.cell(place)))
    };
    let read = |text: &str| moment::parse_with(text, late.date_order)?.resolve(late.zone.as_ref());
    let due_dates: Vec<Option<Timestamp>> = cells(Column::DueDate).map(read).collect();
    let usual = commonest(due_dates.iter().flatten().copied());
    let of_row = |(status, due): (&str, &Option<Timestamp>)| {
        let lower = status.to_lowercase();
        let is_unfinished = DRAFT.iter().chain(&REOPENED).any(|word| lower.starts_with(word));
        // A user or group override shows as a due date that is later than everyone else's.
        let overridden = due.filter(|&due| Some(due) > usual).map(Ok);
        Remarks {
            unfinished: is_unfinished.then(|| status.to_string()),
            extension: extension(status, read).or(overridden),
        }
    };
    cells(Column::Status).zip(&due_dates).map(of_row).collect()
}

fn extension(
    status: &str,
    read: impl Fn(&str) -> Option<Timestamp>,
) -> Option<Result<Timestamp, String>> {
    let remarks: Vec<&str> =
        status.trim_end_matches([' ', '-']).lines().flat_map(|line| line.split(" - ")).collect();
    let is_one = |remark: &&str| {
        let is_a_year = |digits: &str| digits.len() == 4 && digits.starts_with("20");
        remark.split(|mark: char| !mark.is_ascii_digit()).any(is_a_year)
            || EXTENSION.iter().any(|word| remark.to_lowercase().contains(word))
    };
    let start = remarks.iter().position(is_one)?;
    // A site may put " - " between a date and its time.
    let date = (start..remarks.len()).find_map(|end| read(&remarks[start..=end].join(" ")));
    Some(date.ok_or_else(|| remarks[start..].join(" - ")))
}

/// Of several that are as common, the earliest.
fn commonest(dates: impl Iterator<Item = Timestamp>) -> Option<Timestamp> {
    let mut counts: BTreeMap<Timestamp, usize> = BTreeMap::new();
    dates.for_each(|date| *counts.entry(date).or_default() += 1);
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map(|(date, _)| date)
}
