//! When each student handed in, from a table, for downloads that do not say.

use anyhow::{Context, Result};
use jiff::tz::TimeZone;

use super::columns::Column;
use super::table::{Row, Table};
use super::{listed, matching};
use crate::common::moment::{self, Stamp};
use crate::platforms::intake::Student;

/// Gives a time to each attempt that came without one. Of several rows, the latest counts.
/// Returns a remark on each row with a time that is nobody's.
pub fn add(table: &Table, students: &mut [Student]) -> Result<Vec<String>> {
    let stamps = read_stamps(table)?;
    let links = matching::link(students, &listed::rows(table));

    // Any zone will do for putting times in order.
    let instant = |stamp: &Stamp| stamp.resolve(Some(&TimeZone::UTC));
    for (student, linked) in students.iter_mut().zip(&links) {
        let Some(latest) = linked.iter().filter_map(|&row| stamps[row]).max_by_key(instant) else {
            continue;
        };
        let untimed =
            student.attempts.iter_mut().filter(|attempt| instant(&attempt.stamp).is_none());
        untimed.for_each(|attempt| attempt.stamp = latest);
    }

    let is_unused =
        |row: &usize| stamps[*row].is_some() && !links.iter().any(|linked| linked.contains(row));
    let problem = "this time matches no one submission, and was not used.";
    let remark = |row: usize| table.error(&table.rows[row], problem).to_string();
    Ok((0..stamps.len()).filter(is_unused).map(remark).collect())
}

/// The time in each row that has one.
fn read_stamps(table: &Table) -> Result<Vec<Option<Stamp>>> {
    let column = table.column(Column::Time).with_context(|| {
        format!("{} has no column of times, such as Submitted", table.path.display())
    })?;
    // The day may have a column of its own.
    let date = table.column_titled("Date").filter(|_| table.column_titled("Time") == Some(column));
    let read = |row: &Row| {
        let cell = format!("{} {}", date.map_or("", |date| row.cell(date)), row.cell(column));
        let cell = cell.trim();
        if ["", "-"].contains(&cell) {
            return Ok(None);
        }
        let problem = format!(
            "\"{cell}\" is not a date and time like 2027-01-15 17:00:00 or 15 January 2027, 5:00 PM"
        );
        moment::parse(cell).map(Some).ok_or_else(|| table.error(row, &problem))
    };
    table.rows.iter().map(read).collect()
}
