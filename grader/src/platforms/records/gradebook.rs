//! The instructor's own gradebook export, with marks and comments filled in and every other byte
//! left alone.

use std::path::Path;

use anyhow::Result;
use rust_decimal::Decimal;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::columns::Column;
use super::comment_column::CommentColumn;
use super::linker::count_claims;
use super::marks_column::{self, ExportFormat};
use super::table::{Row, Table};
use super::{listed, matching};
use crate::common::text;
use crate::platforms::intake::Student;

/// Canvas puts its row of "Points Possible" at most this far below the heading.
const MOST_ROWS_ABOUT_COLUMNS: usize = 3;
/// Enough rows to reach some marks, and so to see how an export writes its numbers.
const ROWS_SAMPLED: usize = 5;

/// A platform's export of a class's marks, and the column in it that is this assignment's.
pub struct Gradebook {
    pub(super) table: Table,
    format: ExportFormat,
    column: usize,
    comments: Option<CommentColumn>,
}

/// The export with the marks in it, ready to upload.
pub struct ImportFile {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// How many rows got a mark, and how many are about a student.
    pub filled: usize,
    pub listed: usize,
    /// The ids of submissions whose marks are not in it, each with the reason.
    pub left_out: Vec<(String, String)>,
}

/// A gradebook as an output folder keeps it.
#[derive(Serialize, Deserialize)]
struct Kept {
    name: String,
    column: usize,
    /// The export's bytes, in hexadecimal.
    bytes: String,
}

impl Serialize for Gradebook {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let bytes = hex::encode(self.encode(&self.table.text));
        let name = self.table.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Kept { name, column: self.column, bytes }.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Gradebook {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Kept { name, column, bytes } = Kept::deserialize(input)?;
        let read = || Table::parse(Path::new(&name), &hex::decode(bytes)?);
        let table = read().map_err(serde::de::Error::custom)?;
        Ok(Self::of(table, column))
    }
}

impl Gradebook {
    /// `wanted` is a column's heading or the start of one. `title` is the course file's.
    pub fn load(path: &Path, wanted: Option<&str>, title: &str) -> Result<Self> {
        let table = Table::load(path)?;
        let column = marks_column::choose(&table, ExportFormat::of(&table), wanted, title)?;
        Ok(Self::of(table, column))
    }

    fn of(table: Table, column: usize) -> Self {
        let format = ExportFormat::of(&table);
        let comments = CommentColumn::find(&table, format, column);
        Self { table, format, column, comments }
    }

    /// The heading of the column that gets the marks.
    pub fn heading(&self) -> &str {
        self.table.heading.cell(self.column)
    }

    /// The headings of all that is filled in, in words.
    pub fn filled_headings(&self) -> String {
        let columns = [self.column].into_iter().chain(self.comments.iter().map(|found| found.text));
        let quoted = |column| format!("\"{}\"", self.table.heading.cell(column));
        text::list(&columns.map(quoted).collect::<Vec<_>>())
    }

    /// What the platform takes the column to be out of, if the export says.
    pub fn maximum(&self) -> Option<Decimal> {
        let after =
            |label| self.heading().split_once(label).map(|(_, rest): (_, &str)| rest.trim_start());
        let first = self.table.rows.first()?;
        let points_row = self
            .table
            .rows
            .iter()
            .take(MOST_ROWS_ABOUT_COLUMNS)
            .find(|row| row.cell(0).eq_ignore_ascii_case("Points Possible"));
        let text = after("MaxPoints:")
            .or(after("Total Pts:"))
            .or(points_row.map(|row| row.cell(self.column)))
            .or(self.table.column(Column::MaximumGrade).map(|column| first.cell(column)))?;
        text.replace(',', ".")
            .split(|mark: char| !mark.is_ascii_digit() && mark != '.')
            .next()?
            .parse()
            .ok()
    }

    /// Writes in the `totals`, which are in the order of `students`. If the export has a column
    /// for comments, each mark has the `comment` for that place in the order beside it.
    pub fn fill(
        &self,
        students: &[Student],
        totals: &[Option<Decimal>],
        comment: impl Fn(usize) -> String,
    ) -> ImportFile {
        let rows = listed::rows(&self.table);
        let links = matching::link(students, &rows);
        let claims = count_claims(&links, self.table.rows.len());

        let (mut marks, mut left_out) = (vec![None; claims.len()], Vec::new());
        for (place, (student, linked)) in students.iter().zip(&links).enumerate() {
            let mut leave_out = |why: &str| {
                let text = format!("The gradebook has no mark for this: {why}.");
                left_out.push((student.id.clone(), text));
            };
            if linked.is_empty() {
                leave_out("no one row matches it");
            } else if linked.len() < student.head_count() {
                leave_out("one of the group matches no row");
            }
            for &row in linked {
                if claims[row] > 1 {
                    leave_out("another submission matches the same row");
                } else if self.table.rows[row].cell(self.column).eq_ignore_ascii_case("EX") {
                    leave_out("the student is excused there");
                } else {
                    marks[row] = totals[place].map(|total| (total, place));
                }
            }
        }
        let bytes = self.encode(&self.with_marks(&marks, comment));
        let filled = marks.iter().flatten().count();
        let is_listed = |row: &usize| marks[*row].is_some() || !rows[*row].is_nobody();
        let listed = (0..rows.len()).filter(is_listed).count();
        ImportFile { file_name: self.import_name(), bytes, filled, listed, left_out }
    }

    /// An export with tabs keeps its ending, which the platform may insist on.
    fn import_name(&self) -> String {
        let own = self.table.path.extension().filter(|_| self.table.delimiter == b'\t');
        let ending = own.map_or("csv".into(), |ending| ending.to_string_lossy());
        format!("{}-import.{ending}", self.format.platform_name())
    }

    /// The export's text, given the new mark, if any, of each row, and the place of its student.
    fn with_marks(
        &self,
        marks: &[Option<(Decimal, usize)>],
        comment: impl Fn(usize) -> String,
    ) -> String {
        let (mut text, mut done) = (String::new(), 0);
        let point = if self.has_decimal_commas() { "," } else { "." };
        for (row, mark) in self.table.rows.iter().zip(marks) {
            let Some((mark, place)) = *mark else { continue };
            let mut cells = vec![(self.column, mark.normalize().to_string().replace('.', point))];
            cells
                .extend(self.comments.iter().flat_map(|column| column.cells(row, &comment(place))));
            text += &self.table.text[done..row.span.start];
            text += &self.with_cells(row, cells);
            done = row.span.end;
        }
        text + &self.table.text[done..]
    }

    /// One row's text, with `new` cells that are quoted as the export's own are.
    fn with_cells(&self, row: &Row, new: Vec<(usize, String)>) -> String {
        let delimiter = char::from(self.table.delimiter);
        let own = raw_cells(&self.table.text[row.span.clone()], delimiter);
        let quotes_all = own.iter().all(|cell| cell.starts_with('"') || cell.is_empty());
        let mut cells: Vec<String> = own.into_iter().map(String::from).collect();
        for (column, text) in new {
            cells.resize(cells.len().max(column + 1), String::new());
            let is_quoted = quotes_all
                || cells[column].starts_with('"')
                || text.contains([delimiter, '"', '\n', '\r', ' ']);
            cells[column] =
                if is_quoted { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
        }
        cells.join(&delimiter.to_string())
    }

    /// Whether the export's own numbers look like 17,50. In 1,000 the comma says nothing.
    fn has_decimal_commas(&self) -> bool {
        let is_decimal = |cell: &str, point| {
            let digits =
                |part: &str| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit());
            cell.split_once(point)
                .is_some_and(|(whole, part)| digits(whole) && digits(part) && part.len() != 3)
        };
        let cells = || self.table.rows.iter().take(ROWS_SAMPLED).flat_map(|row| &row.cells);
        cells().any(|cell| is_decimal(cell, ',')) && !cells().any(|cell| is_decimal(cell, '.'))
    }

    /// Saves text as the export was saved.
    fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.table.has_bom { "\u{feff}" } else { "" };
        text::encode(&format!("{mark}{text}"), self.table.encoding)
    }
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
