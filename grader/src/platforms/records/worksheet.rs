//! Moodle's grading worksheet: what each row says of drafts and due dates.
//!
//! A status is several remarks joined by " - ", in the site's language. Only an extension has
//! a date in it, so that is found in any language.

use jiff::{SignedDuration, Timestamp};

use super::columns::Column;
use super::linker::Links;
use super::moodle_clock::{self, Overrun};
use super::table::{Row, Table};
use super::{listed, matching, times};
use crate::common::moment::{self, Stamp};
use crate::course::Late;
use crate::platforms::intake::Student;

/// These words are in lower case.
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

const YES: [&str; 13] =
    ["yes", "ja", "oui", "sí", "sì", "si", "sim", "kyllä", "tak", "evet", "да", "はい", "true"];
const NO: [&str; 13] = [
    "no",
    "nein",
    "nee",
    "nej",
    "nei",
    "non",
    "não",
    "ei",
    "nie",
    "hayır",
    "нет",
    "いいえ",
    "false",
];

/// A worksheet, read for one class. Its times are on the course's clocks.
pub struct Worksheet<'t> {
    pub table: &'t Table,
    /// How far the clocks that it was written by are ahead of those, if it shows that.
    pub minutes_ahead: Option<i64>,
    /// Whether the class's due date in it is a day or more from the course's.
    pub has_another_deadline: bool,
    rows: Vec<Remarks>,
    links: Links,
}

/// What a row says of a student's work.
pub struct Remarks {
    /// Its status, if the student did not finish handing it in.
    pub unfinished: Option<String>,
    /// The student's own due date, with any extension.
    pub due: Option<Timestamp>,
    /// The words of an extension or a due date that could not be read.
    pub unread: Option<String>,
    /// Whether it has a status, which does not say how late it is.
    pub is_said_to_be_on_time: bool,
    handed_in: Option<Timestamp>,
    overrun: Option<Overrun>,
}

impl<'t> Worksheet<'t> {
    pub fn read(table: &'t Table, late: &Late, students: &[Student]) -> Self {
        // Times that cannot be read are reported where they are needed.
        let (stamps, order) = times::read(table, late.date_order).unwrap_or_default();
        let resolve = |stamp: Stamp| stamp.resolve(late.zone.as_ref());
        let read = |text: &str| {
            let stamp = moment::parse_with(text, order.or(late.date_order));
            resolve(stamp.or_else(|| moment::parse_serial(text))?)
        };
        let [statuses, due_dates] = [Column::Status, Column::DueDate].map(|it| table.column(it));
        let (mut rows, mut stated, mut implied) = (Vec::new(), Vec::new(), Vec::new());
        for (place, row) in table.rows.iter().enumerate() {
            let [status, own] = [statuses, due_dates].map(|it| it.map_or("", |it| row.cell(it)));
            let own = (!["", "-"].contains(&own)).then(|| read(own).ok_or(own.to_string()));
            let (before, extension) = extension(status, read);
            let overrun = before.iter().find_map(|remark| Overrun::read(remark));
            let handed_in = stamps.get(place).copied().flatten().and_then(resolve);
            stated.extend(own.clone().and_then(Result::ok));
            let usual = overrun.zip(handed_in).filter(|_| extension.is_none());
            implied.extend(usual.map(|(overrun, moment)| overrun.due(moment)));

            let (lower, dates) = (status.to_lowercase(), [extension, own]);
            let is_unfinished = DRAFT.iter().chain(&REOPENED).any(|word| lower.starts_with(word));
            let has_no_figures = !before.iter().any(|remark| remark.contains(char::is_numeric));
            rows.push(Remarks {
                unfinished: is_unfinished.then(|| status.to_string()),
                due: dates.iter().flatten().flatten().max().copied(),
                unread: dates.into_iter().flatten().find_map(Result::err),
                is_said_to_be_on_time: !status.is_empty() && has_no_figures,
                handed_in,
                overrun,
            });
        }
        let minutes_ahead =
            late.due.and_then(|due| moodle_clock::minutes_ahead(due, &stated, &implied));
        let has_another_deadline =
            late.due.is_some_and(|due| moodle_clock::has_another_deadline(due, &stated, &implied));
        let ahead = SignedDuration::from_mins(minutes_ahead.unwrap_or(0));
        for row in &mut rows {
            let seconds = row.overrun.map_or(0, Overrun::seconds_past_the_minute);
            let lost = |moment: Timestamp| if moment.as_second() % 60 == 0 { seconds } else { 0 };
            row.due = row.due.and_then(|due| due.checked_sub(ahead).ok());
            row.handed_in = row.handed_in.and_then(|moment| {
                moment.checked_sub(ahead - SignedDuration::from_secs(lost(moment))).ok()
            });
        }
        let links = matching::link(students, &listed::rows(table)).links;
        Self { table, minutes_ahead, has_another_deadline, rows, links }
    }

    /// Those of the student at this place in the class.
    pub fn remarks_on(&self, index: usize) -> impl Iterator<Item = &Remarks> {
        self.links[index].iter().map(|&row| &self.rows[row])
    }

    /// Whether it has this time for that student.
    pub fn gives(&self, index: usize, moment: Timestamp) -> bool {
        self.remarks_on(index).any(|row| row.handed_in == Some(moment))
    }

    /// Puts right the `stamps` that were read from its rows as they are written.
    pub fn correct(&self, stamps: &mut [Option<Stamp>]) {
        for (stamp, row) in stamps.iter_mut().zip(&self.rows) {
            *stamp = row.handed_in.map(Stamp::At).or(*stamp);
        }
    }

    pub fn notice(&self) -> Option<String> {
        let minutes = self.minutes_ahead.filter(|&minutes| minutes != 0)?;
        Some(format!(
            "By its due date, {} is in a time zone {}:{:02} {} the course's. Its times were read so.",
            self.table.name(),
            minutes.abs() / 60,
            minutes.abs() % 60,
            if minutes > 0 { "ahead of" } else { "behind" }
        ))
    }
}

/// Says of each row whether Moodle would pass over a new mark in it. `marks` is the column of those.
pub fn locks(table: &Table, marks: usize) -> impl Fn(&Row) -> bool {
    let says = |words: &[&str], cell: &str| words.contains(&cell.to_lowercase().as_str());
    // In any language it follows the maximum, or the state of a marking workflow.
    let is_yes_or_no = |&column: &usize| {
        let mut cells = table.rows.iter().map(|row| row.cell(column));
        cells.all(|cell| says(&YES, cell) || says(&NO, cell))
    };
    let column = table.column(Column::GradeCanBeChanged);
    let column = column.or_else(|| (marks + 2..=marks + 3).find(is_yes_or_no));
    move |row| column.is_some_and(|column| says(&NO, row.cell(column)))
}

/// The remarks that come before any extension, and then its date, or else its words.
fn extension(
    status: &str,
    read: impl Fn(&str) -> Option<Timestamp>,
) -> (Vec<&str>, Option<Result<Timestamp, String>>) {
    let remarks: Vec<&str> =
        status.trim_end_matches([' ', '-']).lines().flat_map(|line| line.split(" - ")).collect();
    let is_one = |remark: &&str| {
        let is_a_year = |digits: &str| digits.len() == 4 && digits.starts_with("20");
        remark.split(|mark: char| !mark.is_ascii_digit()).any(is_a_year)
            || EXTENSION.iter().any(|word| remark.to_lowercase().contains(word))
    };
    let Some(start) = remarks.iter().position(is_one) else { return (remarks, None) };
    // A site may put " - " between a date and its time.
    let date = (start..remarks.len()).find_map(|end| read(&remarks[start..=end].join(" ")));
    (remarks[..start].to_vec(), Some(date.ok_or_else(|| remarks[start..].join(" - "))))
}
