//! Reads a table's column of times.

use anyhow::{Context, Result};

use super::columns::Column;
use super::table::{Row, Table};
use crate::common::dates::DateOrder;
use crate::common::moment::{self, Stamp};
use crate::course::DATE_ORDER_ADVICE;

/// The time in each row that has one, and the order of day and month if that is known.
pub fn read(
    table: &Table,
    setting: Option<DateOrder>,
) -> Result<(Vec<Option<Stamp>>, Option<DateOrder>)> {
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
    Ok((cells.iter().map(read).collect::<Result<_>>()?, order))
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
