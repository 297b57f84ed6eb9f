//! The instructor's own gradebook export, with one column filled and every other byte left alone.

use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use rust_decimal::Decimal;

use super::columns::Column;
use super::listed;
use super::matching::link;
use super::table::{Row, Table};
use crate::intake::Student;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Canvas,
    MoodleWorksheet,
    Moodle,
    Brightspace,
    Blackboard,
}

pub struct Gradebook {
    pub table: Table,
    kind: Kind,
    column: usize,
}

pub struct Filled {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// The ids of submissions whose marks are not in it, each with the reason.
    pub left_out: Vec<(String, String)>,
}

impl Gradebook {
    /// `wanted` is a column's heading or the start of one. `title` is the course file's.
    pub fn load(path: &Path, wanted: Option<&str>, title: &str) -> Result<Self> {
        let table = Table::load(path)?;
        let has = |heading| table.column_titled(heading).is_some();
        let any_has = |text| table.heading.cells.iter().any(|heading| heading.contains(text));
        let kind = if has("Identifier") {
            Kind::MoodleWorksheet
        } else if has("End-of-Line Indicator") || has("OrgDefinedId") || any_has(" Points Grade") {
            Kind::Brightspace
        } else if has("Student") && has("ID") {
            Kind::Canvas
        } else if any_has("[Total Pts") || (has("Username") && !has("Email address")) {
            Kind::Blackboard
        } else {
            Kind::Moodle
        };
        let column = choose_column(&table, kind, wanted, title)?;
        Ok(Self { table, kind, column })
    }

    pub fn heading(&self) -> &str {
        self.table.heading.cell(self.column)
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
            .take(3)
            .find(|row| row.cell(0).eq_ignore_ascii_case("Points Possible"));
        let text = after("MaxPoints:")
            .or(after("Total Pts:"))
            .or(points_row.map(|row| row.cell(self.column)))
            .or(self.table.column_titled("Maximum Grade").map(|column| first.cell(column)))?;
        text.replace(',', ".")
            .split(|mark: char| !mark.is_ascii_digit() && mark != '.')
            .next()?
            .parse()
            .ok()
    }

    /// `totals` are in the order of `students`.
    pub fn fill(&self, students: &[Student], totals: &[Option<Decimal>]) -> Filled {
        let links = link(students, &listed::rows(&self.table));
        let mut claims = vec![0; self.table.rows.len()];
        links.iter().flatten().for_each(|&row| claims[row] += 1);

        let (mut marks, mut left_out) = (vec![None; claims.len()], Vec::new());
        for ((student, linked), total) in students.iter().zip(&links).zip(totals) {
            let mut leave_out = |why: &str| {
                left_out.push((
                    student.id.clone(),
                    format!("The gradebook has no mark for this: {why}."),
                ))
            };
            if linked.len() < student.people.len().max(1) {
                leave_out(if linked.is_empty() {
                    "no one row matches it"
                } else {
                    "one of the group matches no row"
                });
            }
            for &row in linked {
                if claims[row] > 1 {
                    leave_out("another submission matches the same row");
                } else if self.table.rows[row].cell(self.column).eq_ignore_ascii_case("EX") {
                    leave_out("the student is excused there");
                } else {
                    marks[row] = *total;
                }
            }
        }

        let (mut text, mut done) = (String::new(), 0);
        for (row, mark) in self.table.rows.iter().zip(marks) {
            let Some(mark) = mark else { continue };
            text += &self.table.text[done..row.span.start];
            text += &self.with_mark(row, mark);
            done = row.span.end;
        }
        text += &self.table.text[done..];

        let platform = format!("{:?}", self.kind).to_lowercase().replace("worksheet", "");
        let is_tabbed = self.table.delimiter == b'\t';
        let ending = self
            .table
            .path
            .extension()
            .filter(|_| is_tabbed)
            .map_or("csv".into(), |ending| ending.to_string_lossy());
        Filled {
            file_name: format!("{platform}-import.{ending}"),
            bytes: self.encode(&text),
            left_out,
        }
    }

    fn with_mark(&self, row: &Row, mark: Decimal) -> String {
        let delimiter = char::from(self.table.delimiter);
        let text = &self.table.text[row.span.clone()];
        let mut cells = raw_cells(text, delimiter);
        cells.resize(cells.len().max(self.column + 1), "");
        let mut mark = mark.normalize().to_string();
        if self.has_decimal_commas() {
            mark = mark.replace('.', ",");
        }
        if mark.contains(delimiter)
            || cells[self.column].starts_with('"')
            || cells.iter().all(|cell| cell.starts_with('"') || cell.is_empty())
        {
            mark = format!("\"{mark}\"");
        }
        cells[self.column] = &mark;
        cells.join(&delimiter.to_string())
    }

    /// Whether the export's own numbers look like 17,50.
    fn has_decimal_commas(&self) -> bool {
        let is_decimal = |cell: &str, point| {
            let digits =
                |part: &str| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit());
            cell.split_once(point)
                .is_some_and(|(whole, part)| digits(whole) && digits(part) && part.len() != 3)
        };
        let cells = || self.table.rows.iter().take(5).flat_map(|row| &row.cells);
        cells().any(|cell| is_decimal(cell, ',')) && !cells().any(|cell| is_decimal(cell, '.'))
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.table.has_bom { format!("\u{feff}{text}") } else { text.to_string() };
        match self.table.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding if encoding == UTF_8 => text.into_bytes(),
            encoding => encoding.encode(&text).0.into_owned(),
        }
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

fn choose_column(table: &Table, kind: Kind, wanted: Option<&str>, title: &str) -> Result<usize> {
    let heading = |column| table.heading.cell(column);
    let is_for_marks = |&column: &usize| {
        let text = heading(column).to_lowercase();
        let is_a_sum = ["total", "weighted total", "course total"].contains(&short_name(&text));
        !is_a_sum
            && match kind {
                Kind::Canvas => text.ends_with(')') && text.contains(" ("),
                Kind::MoodleWorksheet => text == "grade",
                Kind::Moodle => text.ends_with("(real)"),
                Kind::Brightspace => text.contains(" points grade"),
                Kind::Blackboard => text.contains("[total pts") || text.contains('|'),
            }
    };
    let is_other = |&column: &usize| {
        const PERSONAL: [&str; 10] = [
            "section",
            "feedback",
            "integration id",
            "root account",
            "end-of-line indicator",
            "institution",
            "department",
            "last access",
            "availability",
            "last downloaded from this course",
        ];
        let text = heading(column).to_lowercase();
        Column::named(&text).is_none() && !text.is_empty() && !PERSONAL.contains(&text.as_str())
    };
    let others: Vec<usize> = (0..table.heading.cells.len()).filter(is_other).collect();
    let marked: Vec<usize> = others.iter().copied().filter(is_for_marks).collect();
    let offered = if marked.is_empty() { &others } else { &marked };

    // "Assignment 1" must not be taken for "Assignment 10".
    let called = |name: &str| {
        let name = name.trim().to_lowercase();
        let whole: Vec<usize> = others
            .iter()
            .copied()
            .filter(|&column| heading(column).to_lowercase() == name)
            .collect();
        let short = offered
            .iter()
            .copied()
            .filter(|&column| short_name(&heading(column).to_lowercase()) == name);
        if whole.is_empty() { short.collect() } else { whole }
    };
    let found = match wanted {
        Some(wanted) => called(wanted),
        None if offered.len() == 1 => offered.clone(),
        None => called(title),
    };
    if let [column] = found[..] {
        return Ok(column);
    }
    let path = table.path.display();
    if offered.is_empty() {
        bail!(
            "{path} has no column for marks. Make the assignment on the platform, and export again."
        );
    }
    let choices: Vec<String> =
        offered.iter().map(|&column| format!("\n  {}", heading(column))).collect();
    let problem = wanted.map_or("which column gets the marks?".to_string(), |wanted| {
        format!("no one column is called \"{wanted}\".")
    });
    bail!(
        "{path}: {problem} Name one of these with --column, or as gradebook_column in the course file:{}",
        choices.concat()
    )
}

/// A heading without what the platform adds to the assignment's name.
fn short_name(heading: &str) -> &str {
    let heading = heading.strip_prefix("assignment: ").unwrap_or(heading);
    let ends = [heading.find(" [total pts"), heading.find(" points grade"), heading.rfind('|')];
    let end =
        ends.into_iter().flatten().min().or(heading.rfind(" (").filter(|_| heading.ends_with(')')));
    heading[..end.unwrap_or(heading.len())].trim()
}
