//! When each student handed in, from a table, for downloads that do not say.

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::columns::Column;
use super::linker::count_claims;
use super::table::{Row, Table};
use super::{listed, matching};
use crate::common::dates::DateOrder;
use crate::common::moment::{self, Stamp};
use crate::course::{Attempt, Course, DATE_ORDER_ADVICE};
use crate::platforms::intake::Student;

/// What the instructor should know about how a table of times was used.
#[derive(Default)]
pub struct Remarks {
    /// One for each row with a time that is nobody's.
    pub unused: Vec<String>,
    /// The id of each submission whose time is in doubt, and why.
    pub doubts: Vec<(String, String)>,
    /// The ids of those whose last attempt was given its time.
    pub timed: Vec<String>,
}

/// Gives a time to each attempt that came without one. `due` gives a student's own due date.
pub fn add(
    table: &Table,
    course: &Course,
    students: &mut [Student],
    due: impl Fn(&Student) -> Option<Timestamp>,
) -> Result<Remarks> {
    let stamps = read_stamps(table, course.late.date_order)?;
    let links = matching::link(students, &listed::rows(table));

    // With no zone there is no due date, and any zone will do for putting times in order.
    let zone = course.late.zone.clone().unwrap_or(TimeZone::UTC);
    let mut remarks = Remarks::default();
    for (student, linked) in students.iter_mut().zip(&links) {
        let timed = |&row: &usize| Some((stamps[row]?.resolve(Some(&zone))?, stamps[row]?));
        let mut times: Vec<(Timestamp, Stamp)> = linked.iter().filter_map(timed).collect();
        times.sort_by_key(|&(moment, _)| moment);
        times.dedup_by_key(|&mut (moment, _)| moment);
        if times.is_empty() || student.attempts.iter().all(|attempt| attempt.stamp.is_a_time()) {
            continue;
        }
        let (place, which) = counting(&times, course, due(student));
        let (moment, stamp) = times[place];
        if times.len() > 1 {
            let choice = format!(
                "{} has {} times for this. By `attempt` in the course file, {which} counts: {}. \
                 Check that the files are that attempt's.",
                table.name(),
                times.len(),
                course.late.show(moment)
            );
            remarks.doubts.push((student.id.clone(), choice));
        }
        let last = student.attempts.last().map_or(Stamp::Unknown, |attempt| attempt.stamp);
        let is_on_time = due(student).is_some_and(|due| course.late.seconds_over(due, moment) <= 0);
        if last == Stamp::FlaggedLate && is_on_time {
            let doubt = format!(
                "Canvas says that this was late, but {} gives {}, which is on time. No penalty \
                 was applied. Check that the time is this attempt's.",
                table.name(),
                course.late.show(moment)
            );
            remarks.doubts.push((student.id.clone(), doubt));
        }
        remarks.timed.extend((!last.is_a_time()).then(|| student.id.clone()));
        let untimed = student.attempts.iter_mut().filter(|attempt| !attempt.stamp.is_a_time());
        untimed.for_each(|attempt| attempt.stamp = stamp);
    }

    let claims = count_claims(&links, stamps.len());
    let is_unused = |row: &usize| stamps[*row].is_some() && claims[*row] == 0;
    let problem = "this time matches no one submission, and was not used.";
    let remark = |row: usize| table.error(&table.rows[row], problem).to_string();
    remarks.unused = (0..stamps.len()).filter(is_unused).map(remark).collect();
    Ok(remarks)
}

/// A doubt for each student who has a later time in the `other` table than in the `given` one.
pub fn later_in(
    other: &Table,
    given: &Table,
    course: &Course,
    students: &[Student],
) -> Result<Vec<(String, String)>> {
    let latest = |table: &Table| -> Result<Vec<Option<Timestamp>>> {
        let stamps = read_stamps(table, course.late.date_order)?;
        let moment = |&row: &usize| stamps[row]?.resolve(course.late.zone.as_ref());
        let links = matching::link(students, &listed::rows(table));
        Ok(links.iter().map(|rows| rows.iter().filter_map(moment).max()).collect())
    };
    let doubt = |(student, (later, used)): (&Student, (Option<Timestamp>, Option<Timestamp>))| {
        let (later, used) = later.zip(used).filter(|(later, used)| later > used)?;
        let doubt = format!(
            "{} gives {} for this, which counts, but {} gives {}. Check which these files are from.",
            given.name(),
            course.late.show(used),
            other.name(),
            course.late.show(later)
        );
        Some((student.id.clone(), doubt))
    };
    let times = latest(other)?.into_iter().zip(latest(given)?);
    Ok(students.iter().zip(times).filter_map(doubt).collect())
}

/// The place of the time that counts among `times`, which are in order, and what to call it.
fn counting(
    times: &[(Timestamp, Stamp)],
    course: &Course,
    due: Option<Timestamp>,
) -> (usize, &'static str) {
    let is_on_time = |&(moment, _): &(Timestamp, Stamp)| {
        due.is_none_or(|due| course.late.seconds_over(due, moment) <= 0)
    };
    match (course.submissions.attempt, times.iter().rposition(is_on_time)) {
        (Attempt::Last, _) => (times.len() - 1, "the last"),
        (Attempt::LastOnTime | Attempt::Best, Some(place)) => (place, "the last that is on time"),
        _ => (0, "the first"),
    }
}

/// The time in each row that has one.
fn read_stamps(table: &Table, setting: Option<DateOrder>) -> Result<Vec<Option<Stamp>>> {
    let column = table.column(Column::Time).with_context(|| {
        format!("{} has no column of times, such as Submitted", table.path.display())
    })?;
    // The day may have a column of its own.
    let date = table.column_titled("Date").filter(|_| table.column_titled("Time") == Some(column));
    let text = |row: &Row| joined(date.map_or("", |date| row.cell(date)), row.cell(column));
    let cells: Vec<(&Row, String)> = table.rows.iter().map(|row| (row, text(row))).collect();
    let order = date_order(table, &cells, setting)?;
    // Among counts of days with fractions, a whole one is midnight. Alone, it is only a date.
    let has_serials = cells
        .iter()
        .any(|(_, cell)| cell.contains(['.', ',']) && moment::parse_serial(cell).is_some());
    let read = |(row, cell): &(&Row, String)| {
        if ["", "-"].contains(&cell.as_str()) {
            return Ok(None);
        }
        let stamp = moment::parse_with(cell, order)
            .or_else(|| moment::parse_serial(cell).filter(|_| has_serials));
        stamp.map(Some).ok_or_else(|| table.error(row, &why_unread(cell)))
    };
    cells.iter().map(read).collect()
}

/// A date's cell and a time's as one. A spreadsheet saves the two as `46699` and `0.375`.
fn joined(date: &str, time: &str) -> String {
    match time.strip_prefix('0').filter(|rest| rest.starts_with(['.', ','])) {
        Some(fraction) if date.parse::<u32>().is_ok() => format!("{date}{fraction}"),
        _ => format!("{date} {time}").trim().to_string(),
    }
}

fn why_unread(cell: &str) -> String {
    if moment::reads_two_ways(cell) {
        format!(
            "\"{cell}\" reads two ways, and no other date in the column settles which. {DATE_ORDER_ADVICE}."
        )
    } else {
        format!(
            "\"{cell}\" is not a date and time like 2027-01-15 17:00:00 or 15 January 2027, 5:00 PM"
        )
    }
}

/// The order of day and month that the course file or any date shows. They must all agree.
fn date_order(
    table: &Table,
    cells: &[(&Row, String)],
    setting: Option<DateOrder>,
) -> Result<Option<DateOrder>> {
    let mut known = setting.map(|order| (order, "date_order in the course file".to_string()));
    for (row, cell) in cells {
        let Some(shown) = moment::order_shown_by(cell) else { continue };
        let (order, source) = known.get_or_insert_with(|| (shown, format!("line {}", row.line)));
        if shown != *order {
            let problem =
                format!("\"{cell}\" has its day and month the other way round from {source}");
            return Err(table.error(row, &problem));
        }
    }
    Ok(known.map(|(order, _)| order))
}
