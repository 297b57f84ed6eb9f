//! Writes an export again, with only some of its columns and with new cells, as it was saved.

use super::table::{Row, Table};
use crate::common::text;

/// Enough rows to reach some marks, and so to see how an export writes its numbers.
const ROWS_SAMPLED: usize = 5;

/// New cells for one row, each with its column.
pub type Cells = Vec<(usize, String)>;

/// The heading and then each row, with the `kept` columns. `new` has the cells for each, in that
/// order, or `None` to leave it out.
pub fn write(table: &Table, kept: &[bool], new: impl Iterator<Item = Option<Cells>>) -> Vec<u8> {
    let after_the_heading = &table.text[table.heading.span.end..];
    let ending = ["\r\n", "\r"].into_iter().find(|end| after_the_heading.starts_with(end));
    let ending = ending.unwrap_or("\n");
    let rows = [&table.heading].into_iter().chain(&table.rows);
    let lines: Vec<String> =
        rows.zip(new).filter_map(|(row, new)| Some(line(table, row, kept, new?))).collect();
    let last = if table.text.ends_with(['\n', '\r']) { ending } else { "" };
    encode(table, &(lines.join(ending) + last))
}

/// Saves text as the export was saved.
pub fn encode(table: &Table, text: &str) -> Vec<u8> {
    let mark = if table.has_bom { "\u{feff}" } else { "" };
    text::encode(&format!("{mark}{text}"), table.encoding)
}

/// One row's text, with `new` cells that are quoted as the export's own are.
fn line(table: &Table, row: &Row, kept: &[bool], new: Cells) -> String {
    let delimiter = char::from(table.delimiter);
    let own = raw_cells(&table.text[row.span.clone()], delimiter);
    let quotes_all = own.iter().all(|cell| cell.starts_with('"') || cell.is_empty());
    let mut cells: Vec<String> = own.into_iter().map(String::from).collect();
    for (column, text) in new {
        cells.resize(cells.len().max(column + 1), String::new());
        let is_quoted = quotes_all
            || cells[column].starts_with('"')
            || text.contains([delimiter, '"', '\n', '\r', ' ']);
        cells[column] = if is_quoted { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
    }
    let cells = cells.into_iter().zip(kept).filter(|(_, is_kept)| **is_kept);
    cells.map(|(cell, _)| cell).collect::<Vec<_>>().join(&delimiter.to_string())
}

/// A row's cells with their quotes, which a CSV reader would not give back.
fn raw_cells(row: &str, delimiter: char) -> Vec<&str> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (index, mark) in row.char_indices() {
        if mark == '"' && row[start..].starts_with('"') {
            is_quoted = !is_quoted;
        } else if mark == delimiter && !is_quoted {
            cells.push(&row[start..index]);
            start = index + 1;
        }
    }
    cells.push(&row[start..]);
    cells
}

/// The decimal point of the export's own numbers. In 1,000 the comma says nothing.
pub fn decimal_point(table: &Table, columns: &[usize]) -> &'static str {
    let is_decimal = |cell: &str, point| {
        let digits =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        cell.split_once(point)
            .is_some_and(|(whole, part)| digits(whole) && digits(part) && part.len() != 3)
    };
    let rows = || table.rows.iter().take(ROWS_SAMPLED);
    let cells = || rows().flat_map(|row| columns.iter().map(|&column| row.cell(column)));
    let has = |point| cells().any(|cell| is_decimal(cell, point));
    if has(',') && !has('.') { "," } else { "." }
}
