//! A table of people, as a spreadsheet or a platform saved it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;

use super::columns::Column;
use crate::common::{files, text};

/// A gradebook of thousands of students is a few megabytes. A larger file was named by mistake.
const MOST_MEGABYTES: u64 = 32;
/// How far down a heading is looked for, below titles and empty rows.
const MOST_TITLE_ROWS: usize = 20;

/// How Excel's own files begin: `.xlsx`, which is a zip, and the older `.xls`.
const WORKBOOK_OPENINGS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// One record of a table.
pub struct Row {
    pub cells: Vec<String>,
    /// The line of the file on which it starts.
    pub line: usize,
    /// Where it is in the table's text.
    pub span: Range<usize>,
}

impl Row {
    /// Trimmed, and empty if the row is too short to have it.
    pub fn cell(&self, column: usize) -> &str {
        let is_padding = |mark: char| mark.is_whitespace() || "\u{feff}\u{200b}".contains(mark);
        self.cells.get(column).map_or("", |cell| cell.trim_matches(is_padding))
    }
}

/// A roster, a table of times or a gradebook, with enough of its form to write it back.
pub struct Table {
    pub path: PathBuf,
    /// Just as it was saved, but for its encoding.
    pub text: String,
    pub encoding: &'static Encoding,
    pub has_bom: bool,
    pub delimiter: u8,
    pub heading: Row,
    /// Those below the heading that are neither empty nor a repeat of it.
    pub rows: Vec<Row>,
}

impl Table {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, &files::read_limited(path, MOST_MEGABYTES)?)
    }

    pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let shown = path.display();
        let is_a_workbook = WORKBOOK_OPENINGS.iter().any(|opening| bytes.starts_with(opening));
        ensure!(!is_a_workbook, "{shown} is a workbook. Save it as CSV.");
        let decoded = text::decode(bytes);
        ensure!(!decoded.text.contains('\0'), "{shown} {}", text::NOT_TEXT);

        let (delimiter, index) = find_heading(&decoded.text).with_context(|| {
            format!(
                "{shown} has no heading that says who is who, such as ID, Email, Username or Name"
            )
        })?;

        let mut rows = rows(&decoded.text, delimiter).skip(index);
        let heading = rows.next().expect("the heading was found there");
        let rows: Vec<Row> = rows.filter(|row| row.cells != heading.cells).collect();
        let has_bom = Encoding::for_bom(bytes).is_some();
        let table = Self {
            path: path.into(),
            text: decoded.text,
            encoding: decoded.encoding,
            has_bom,
            delimiter,
            heading,
            rows,
        };
        table.check_rows()?;
        Ok(table)
    }

    /// A stray comma or quote moves every cell after it, which would give one student another's data.
    fn check_rows(&self) -> Result<()> {
        let width = self.heading.cells.len();
        for row in &self.rows {
            if (width..row.cells.len()).any(|column| !row.cell(column).is_empty()) {
                let problem = format!(
                    "it has {} cells, but the heading has {width}; a comma in a cell needs quotes round it",
                    row.cells.len()
                );
                return Err(self.error(row, &problem));
            }
            let text = &self.text[row.span.clone()];
            if text.matches('"').count() % 2 == 1
                && row.cells.iter().any(|cell| cell.contains(['\n', '\r']))
            {
                return Err(self.error(row, "a quote is opened and never closed"));
            }
        }
        Ok(())
    }

    /// The name of its file.
    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    /// An error that names the file and the line.
    pub fn error(&self, row: &Row, problem: &str) -> anyhow::Error {
        anyhow!("{}, line {}: {problem}", self.path.display(), row.line)
    }

    /// The place of the column with the best of the headings for `wanted`.
    pub fn column(&self, wanted: Column) -> Option<usize> {
        let ranked = self
            .heading
            .cells
            .iter()
            .enumerate()
            .filter_map(|(index, cell)| Some((wanted.rank(cell)?, index)));
        ranked.min().map(|(_, index)| index)
    }

    /// The place of the column with just this heading, in any letter case.
    pub fn column_titled(&self, title: &str) -> Option<usize> {
        (0..self.heading.cells.len())
            .find(|&column| self.heading.cell(column).eq_ignore_ascii_case(title))
    }
}

/// The delimiter and the place of the heading, which is the row in which most columns are known.
fn find_heading(text: &str) -> Option<(u8, usize)> {
    let mut best: Option<(usize, u8, usize)> = None;
    for delimiter in *b",;\t|" {
        for (index, row) in rows(text, delimiter).take(MOST_TITLE_ROWS).enumerate() {
            let known: Vec<Column> =
                row.cells.iter().filter_map(|cell| Column::named(cell)).collect();
            let names_someone = known.iter().any(|column| column.identifies());
            if names_someone && best.is_none_or(|(most, ..)| known.len() > most) {
                best = Some((known.len(), delimiter, index));
            }
        }
    }
    best.map(|(_, delimiter, index)| (delimiter, index))
}

/// The rows that have something in them.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let (mut line, mut counted) = (1, 0);
    let next = move || {
        let from = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let whole = text.get(from..reader.position().byte() as usize)?;
        let start = from + whole.len() - whole.trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\n', '\r']).count();
        counted = start;
        let span = start..start + whole.trim_matches(['\r', '\n']).len();
        Some(Row { cells: record.iter().map(String::from).collect(), line, span })
    };
    let has_content = |row: &Row| {
        (0..row.cells.len()).any(|column| !row.cell(column).trim_matches('\u{1a}').is_empty())
    };
    std::iter::from_fn(next).filter(has_content)
}
