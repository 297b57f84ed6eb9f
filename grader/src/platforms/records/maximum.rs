//! What an export says that a column of marks is out of.

use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;

use super::columns::Column;
use super::table::{Row, Table};

/// The column's maximum, if the export states one. The error is one that cannot be read.
pub fn of(table: &Table, column: usize) -> Result<Option<Decimal>, &str> {
    let heading = table.heading.cell(column);
    let after = |label| heading.split_once(label).map(|(_, rest): (_, &str)| rest);
    let blackboards = after("Total Pts:").and_then(|rest| rest.split(']').next());
    if blackboards.is_some_and(|stated| stated.contains("Percentage")) {
        return Ok(Some(Decimal::ONE_HUNDRED));
    }
    let in_heading = after("MaxPoints:")
        .or(blackboards)
        .and_then(|rest| rest.trim_start().trim_start_matches("up to ").split([' ', '>']).next());
    // Canvas has a row for it, and Moodle repeats it in every student's.
    let cells: Vec<&str> = match (in_heading, table.column(Column::MaximumGrade)) {
        (Some(text), _) => vec![text],
        (None, Some(own)) => table.rows.iter().map(|row| row.cell(own)).collect(),
        (None, None) => {
            Vec::from_iter(table.rows.iter().find(is_about_points).map(|row| row.cell(column)))
        }
    };
    let mut stated = cells.iter().copied().filter(|cell| !cell.is_empty());
    match stated.clone().find_map(number) {
        None => stated.next().map_or(Ok(None), Err),
        found => Ok(found),
    }
}

fn is_about_points(row: &&Row) -> bool {
    row.cells.iter().any(|cell| {
        let letters: String = cell.chars().filter(char::is_ascii_alphabetic).collect();
        letters.to_lowercase().contains("pointspossible")
    })
}

/// `20.00`, `20,5`, `1,000.00` or `1.25E+01`.
fn number(text: &str) -> Option<Decimal> {
    let text: String = text.nfkc().filter(|mark| !mark.is_whitespace()).collect();
    if text.contains(['e', 'E']) {
        return Decimal::from_scientific(&text.replace(',', ".")).ok();
    }
    let (whole, part) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    // Blackboard writes a whole maximum as 1,000.
    let is_thousands = part.len() == 3 && whole.len() == 1 && text.contains(',');
    let (whole, part) = if is_thousands { (&*text, "") } else { (whole, part) };
    let is_a_number = whole.starts_with(|first: char| first.is_ascii_digit());
    is_a_number.then(|| format!("{}.{part}0", whole.replace(['.', ','], "")).parse().ok())?
}
