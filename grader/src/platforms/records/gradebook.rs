//! The instructor's own gradebook export, and the file to import that is made from it.

use std::path::Path;

use anyhow::{Result, bail};
use jiff::{SignedDuration, Timestamp};
use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::columns::Column;
use super::comment_column::CommentColumn;
use super::import_text::{self, Cells};
use super::linker::Matches;
use super::marks_column::{self, ExportFormat};
use super::table::{Row, Table};
use super::{canvas, listed, matching, maximum, worksheet};
use crate::common::text;
use crate::platforms::intake::Student;

/// What a cell holds, in lower case, for a student who is let off the assignment.
const EXCUSED: [&str; 5] = ["ex", "excused", "exempt", "exempted", "excluded"];

/// After so long, a mark may have been typed on the platform, and the export's cell would undo it.
const FRESH_FOR: SignedDuration = SignedDuration::from_hours(1);

/// A platform's export of a class's marks, and the column in it that is this assignment's.
pub struct Gradebook {
    pub(super) table: Table,
    format: ExportFormat,
    column: usize,
    comments: Option<CommentColumn>,
    /// When the output folder was first given this very export, if that is known.
    first_read: Option<Timestamp>,
}

/// The export with the marks in it, ready to upload.
pub struct ImportFile {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// How many rows got a mark, and how many are about a student.
    pub filled: usize,
    pub listed: usize,
    /// How many rows each student filled.
    pub rows: Vec<usize>,
    pub left_out: Vec<LeftOut>,
}

/// A submission whose mark the gradebook has no place for, whatever the mark is.
pub struct LeftOut {
    pub id: String,
    pub why: String,
    /// Whether the platform takes no mark for any of its people, so that none should be told of one.
    pub is_exempt: bool,
}

/// A gradebook as an output folder keeps it.
#[derive(Serialize, Deserialize)]
struct Kept {
    name: String,
    column: usize,
    /// The export's bytes, in hexadecimal.
    bytes: String,
    first_read: Option<Timestamp>,
}

impl Serialize for Gradebook {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let bytes = hex::encode(import_text::encode(&self.table, &self.table.text));
        let name = self.table.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Kept { name, column: self.column, bytes, first_read: self.first_read }.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Gradebook {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Kept { name, column, bytes, first_read } = Kept::deserialize(input)?;
        let read = || Table::parse(Path::new(&name), &with_its_mark(hex::decode(bytes)?));
        let table = read().map_err(serde::de::Error::custom)?;
        Ok(Self { first_read, ..Self::of(table, column) })
    }
}

/// An earlier release may have stored UTF-16 that has no byte-order mark.
fn with_its_mark(export: Vec<u8>) -> Vec<u8> {
    match export[..] {
        [0, ..] => [&[0xfe, 0xff], &export[..]].concat(),
        [_, 0, ..] => [&[0xff, 0xfe], &export[..]].concat(),
        _ => export,
    }
}

impl Gradebook {
    /// `wanted` is a column's heading or the start of one. `title` is the course file's.
    pub fn load(path: &Path, wanted: Option<&str>, title: &str) -> Result<Self> {
        let table = Table::load(path)?;
        let column = marks_column::choose(&table, ExportFormat::of(&table), wanted, title)?;
        let gradebook = Self::of(table, column);
        if let Some(why) = gradebook.refusal() {
            bail!("{}: {why}", path.display());
        }
        Ok(gradebook)
    }

    /// Notes when it came. If it is the `last` run's export, it is as old as that.
    pub fn date(&mut self, last: Option<&Self>) {
        let same = last.filter(|last| last.table.text == self.table.text);
        self.first_read = same.and_then(|same| same.first_read).or(Some(Timestamp::now()));
    }

    /// Fails if its column, which nobody has named, seems not to be that of `title`.
    pub fn check_column(&self, title: &str) -> Result<()> {
        if marks_column::is_anothers(&self.table, self.column, title) {
            bail!(
                "{}: its only column for marks, \"{}\", seems to be another assignment's than \
                 \"{title}\". Export again with the right column, or name this one with --column.",
                self.table.path.display(),
                self.heading()
            );
        }
        Ok(())
    }

    /// Why the platform would take no number in this column.
    fn refusal(&self) -> Option<String> {
        let heading = self.heading();
        if let Err(text) = maximum::of(&self.table, self.column) {
            return Some(format!(
                "the maximum of \"{heading}\" is \"{text}\", which is not a number."
            ));
        }
        match self.format {
            ExportFormat::MoodleWorksheet if self.table.column(Column::Scale).is_some() => Some(
                "this assignment is marked on a scale, and Moodle takes only the scale's words. \
                 Set its grade type to Point, and download the worksheet again. For its times and \
                 names alone, give it as --times and --roster."
                    .to_string(),
            ),
            ExportFormat::Canvas if !canvas::is_an_assignment(heading) => canvas::respelt(heading)
                .map(|_| {
                    format!("Canvas takes \"{heading}\" for a total, and imports no marks into it.")
                }),
            _ => None,
        }
    }

    fn of(table: Table, column: usize) -> Self {
        let format = ExportFormat::of(&table);
        let comments = CommentColumn::find(&table, format, column);
        Self { table, format, column, comments, first_read: None }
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
    fn maximum(&self) -> Option<Decimal> {
        maximum::of(&self.table, self.column).ok().flatten()
    }

    /// The column's maximum, if marks that are `out_of` so many have to be scaled to it.
    fn scaled_to(&self, out_of: Decimal) -> Option<Decimal> {
        self.maximum().filter(|&most| most != out_of && !most.is_zero() && !out_of.is_zero())
    }

    fn respelt_heading(&self) -> Option<String> {
        canvas::respelt(self.heading()).filter(|_| self.format == ExportFormat::Canvas)
    }

    /// What the instructor should know of how marks that are `out_of` so many go into it.
    pub fn notices(&self, out_of: Decimal) -> Vec<String> {
        let (name, out_of) = (self.import_name(), out_of.normalize());
        let scaling = self.maximum().filter(|&most| most != out_of).map(|most| {
            let outcome = self.scaled_to(out_of).map_or("are as they stand", |_| "are scaled to fit");
            format!(
                "The gradebook's column is out of {}, but these marks are out of {out_of}. In {name} \
                 they {outcome}.",
                most.normalize()
            )
        });
        let respelling = self.respelt_heading().map(|new| {
            format!(
                "Canvas would take \"{}\" for a total, and drop it. So {name} has \"{new}\", which \
                 Canvas finds by its number.",
                self.heading()
            )
        });
        scaling.into_iter().chain(respelling).collect()
    }

    /// Writes in the `totals`, which are in the order of `students` and `out_of` so many. If the
    /// export has a column for comments, each mark has the `comment` for that place beside it.
    /// Once the export is old, this does as [`Self::fill_only`] does.
    pub fn fill(
        &self,
        students: &[Student],
        totals: &[Option<Decimal>],
        out_of: Decimal,
        comment: impl Fn(usize) -> String,
    ) -> ImportFile {
        let is_old =
            self.first_read.is_some_and(|at| Timestamp::now().duration_since(at) > FRESH_FOR);
        self.fill_rows(students, totals, out_of, comment, !is_old)
    }

    /// The same, without the students who get no mark. Their cells are as old as the export, and
    /// would undo an earlier import.
    pub fn fill_only(
        &self,
        students: &[Student],
        totals: &[Option<Decimal>],
        out_of: Decimal,
        comment: impl Fn(usize) -> String,
    ) -> ImportFile {
        self.fill_rows(students, totals, out_of, comment, false)
    }

    fn fill_rows(
        &self,
        students: &[Student],
        totals: &[Option<Decimal>],
        out_of: Decimal,
        comment: impl Fn(usize) -> String,
        keeps_all: bool,
    ) -> ImportFile {
        let rows = listed::rows(&self.table);
        let Matches { links, claims, .. } = matching::link(students, &rows);
        let (closed, most) = (self.closed_rows(), self.scaled_to(out_of));
        let scale = |total: Decimal| {
            let scaled = most.and_then(|most| total.checked_mul(most)?.checked_div(out_of));
            let rounding = RoundingStrategy::MidpointAwayFromZero;
            scaled.map_or(total, |scaled| scaled.round_dp_with_strategy(2, rounding))
        };

        let (mut marks, mut left_out) = (vec![None; claims.len()], Vec::new());
        for (index, (student, linked)) in students.iter().zip(&links).enumerate() {
            let is_exempt = !linked.is_empty() && linked.iter().all(|&row| closed[row].is_some());
            let mut leave_out = |why: &str| {
                let why = format!("The gradebook has no mark for this: {why}.");
                left_out.push(LeftOut { id: student.id.clone(), why, is_exempt });
            };
            if linked.is_empty() {
                leave_out("no one row matches it");
            } else if linked.len() < student.head_count() {
                leave_out("one of the group matches no row");
            }
            for &row in linked {
                match closed[row] {
                    _ if claims[row] > 1 => leave_out("another submission matches the same row"),
                    Some(why) if is_exempt => leave_out(why),
                    Some(why) => {
                        leave_out(&format!("for {}, {why}", rows[row].described().label()))
                    }
                    None => marks[row] = totals[index].map(|total| (scale(total), index)),
                }
            }
        }
        let stays = |row: usize| keeps_all || (rows[row].is_nobody() && !rows[row].is_test_student);
        let bytes = self.with_marks(&marks, comment, stays);
        let filled = marks.iter().flatten().count();
        let is_listed = |row: &usize| marks[*row].is_some() || !rows[*row].is_nobody();
        let listed = (0..rows.len()).filter(is_listed).count();
        let mut rows = vec![0; students.len()];
        marks.iter().flatten().for_each(|&(_, index)| rows[index] += 1);
        ImportFile { file_name: self.import_name(), bytes, filled, listed, rows, left_out }
    }

    /// For each row, why it is to be left alone, if it is.
    fn closed_rows(&self) -> Vec<Option<&'static str>> {
        let is_locked = worksheet::locks(&self.table, self.column);
        let is_refused = self.refusal().is_some();
        let why = |row: &Row| {
            let cell = row.cell(self.column).to_lowercase();
            match self.format {
                _ if is_refused => Some("its column takes no numbers"),
                _ if EXCUSED.contains(&cell.as_str()) => Some("the student is excused there"),
                ExportFormat::Canvas if cell == "n/a" => {
                    Some("the cell is N/A, as the work is not assigned to the student in Canvas")
                }
                ExportFormat::MoodleWorksheet if is_locked(row) => {
                    Some("the grade is locked or overridden in Moodle, and cannot be changed")
                }
                _ => None,
            }
        };
        self.table.rows.iter().map(why).collect()
    }

    /// An export with tabs keeps its ending, which the platform may insist on.
    fn import_name(&self) -> String {
        let own = self.table.path.extension().filter(|_| self.table.delimiter == b'\t');
        let ending = own.map_or("csv".into(), |ending| ending.to_string_lossy());
        format!("{}-import.{ending}", self.format.platform_name())
    }

    /// The file, given the new mark, if any, of each row, and the place of its student. A row with
    /// none is there only if it `stays`.
    fn with_marks(
        &self,
        marks: &[Option<(Decimal, usize)>],
        comment: impl Fn(usize) -> String,
        stays: impl Fn(usize) -> bool,
    ) -> Vec<u8> {
        let comments = self.comments.iter().flat_map(|found| found.columns(self.column));
        let ours: Vec<usize> = comments.chain([self.column]).collect();
        let kept = marks_column::kept(&self.table, self.format, &ours);
        // An id that was saved as 1041.0 says nothing of how the platform writes numbers.
        let is_an_id =
            |column| Column::named(self.table.heading.cell(column)).is_some_and(Column::identifies);
        let numbers: Vec<usize> = (0..kept.len()).filter(|&column| !is_an_id(column)).collect();
        let point = import_text::decimal_point(&self.table, &numbers);

        let cells = |(at, row): (usize, &Row)| {
            let Some((mark, place)) = marks[at] else { return stays(at).then(Cells::new) };
            let comments = self.comments.iter().flat_map(|it| it.cells(row, &comment(place)));
            let mark = mark.normalize().to_string().replace('.', point);
            Some(comments.chain([(self.column, mark)]).collect())
        };
        let heading = Cells::from_iter(self.respelt_heading().map(|new| (self.column, new)));
        let rows = self.table.rows.iter().enumerate().map(cells);
        import_text::write(&self.table, &kept, [Some(heading)].into_iter().chain(rows))
    }
}
