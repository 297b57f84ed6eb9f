//! Which platform a gradebook came from, and which of its columns gets the marks.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::columns::Column;
use super::table::Table;
use super::{canvas, listed, participants};

/// Headings, in lower case, that platforms add and that hold neither ids nor marks.
const NOT_MARKS: [&str; 10] = [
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

/// Columns that a platform works out from the others.
const TOTALS: [&str; 5] =
    ["total", "weighted total", "course total", "category total", "overall grade"];
/// How the headings of Canvas's and Brightspace's totals end.
const TOTAL_ENDINGS: [&str; 8] = [
    "current score",
    "final score",
    "current points",
    "final points",
    "current grade",
    "final grade",
    "numerator",
    "denominator",
];

/// The kinds of gradebook that platforms export.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ExportFormat {
    Canvas,
    /// The grading worksheet of one assignment.
    MoodleWorksheet,
    /// The grader report of a whole course.
    Moodle,
    Brightspace,
    Blackboard,
}

impl ExportFormat {
    /// Goes by the headings. Moodle's report has none that is its alone, so it is what is left.
    pub fn of(table: &Table) -> Self {
        let has = |heading| table.column_titled(heading).is_some();
        let any_has = |text| table.heading.cells.iter().any(|heading| heading.contains(text));
        if has("Identifier") || participants::column(table).is_some() {
            Self::MoodleWorksheet
        } else if has("End-of-Line Indicator") || has("OrgDefinedId") || any_has(" Points Grade") {
            Self::Brightspace
        } else if canvas::is_export(table) {
            Self::Canvas
        } else if any_has("[Total Pts") || (has("Username") && !has("Email address")) {
            Self::Blackboard
        } else {
            Self::Moodle
        }
    }

    /// As it is written in the name of the file to import.
    pub fn platform_name(self) -> &'static str {
        match self {
            Self::Canvas => "canvas",
            Self::MoodleWorksheet | Self::Moodle => "moodle",
            Self::Brightspace => "brightspace",
            Self::Blackboard => "blackboard",
        }
    }

    /// Whether a heading, in lower case, is one that this platform gives an assignment.
    fn is_for_marks(self, heading: &str) -> bool {
        match self {
            Self::Canvas => canvas::is_an_assignment(heading),
            Self::MoodleWorksheet => Column::named(heading) == Some(Column::Grade),
            Self::Moodle => heading.ends_with("(real)"),
            Self::Brightspace => heading.contains(" points grade"),
            Self::Blackboard => heading.contains("[total pts") || heading.contains('|'),
        }
    }
}

/// The column that is called `wanted`. Failing that, the only one for marks, or the one
/// that is called `title`.
pub fn choose(
    table: &Table,
    format: ExportFormat,
    wanted: Option<&str>,
    title: &str,
) -> Result<usize> {
    let heading = |column| table.heading.cell(column);
    let is_for_marks = |&column: &usize| format.is_for_marks(&heading(column).to_lowercase());
    let is_other = |&column: &usize| {
        let text = heading(column).to_lowercase();
        Column::named(&text).is_none_or(|named| named == Column::Grade)
            && !text.is_empty()
            && !NOT_MARKS.contains(&text.as_str())
    };
    let others: Vec<usize> = (0..table.heading.cells.len()).filter(is_other).collect();
    let mut offered = others.clone();
    offered.retain(|&column| !is_a_total(&heading(column).to_lowercase()));
    if offered.iter().any(is_for_marks) {
        offered.retain(is_for_marks);
    }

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

/// Whether a column seems to be another assignment's than the one called `title`: it has another
/// number, and either the same words or marks already.
pub fn is_anothers(table: &Table, column: usize, title: &str) -> bool {
    let (heading, title) = (table.heading.cell(column).to_lowercase(), title.to_lowercase());
    let names = [short_name(&heading), &title];
    let [own, wanted] = names.map(|name| -> BTreeSet<u64> {
        name.split(|mark: char| !mark.is_ascii_digit()).flat_map(str::parse).collect()
    });
    let [words, wanted_words] = names.map(|name| name.replace(|it: char| !it.is_alphabetic(), ""));
    let has_marks = table.rows.iter().zip(listed::rows(table)).any(|(row, who)| {
        !who.is_nobody() && row.cell(column).contains(|mark: char| mark.is_ascii_digit())
    });
    let has_another_number = !own.is_subset(&wanted) && !wanted.is_subset(&own);
    has_another_number && (words == wanted_words || has_marks)
}

/// For each column, whether the import file has it: those that say who is who, and `ours`.
/// A platform takes every column that it is sent, so an old export's other marks would undo newer ones.
pub fn kept(table: &Table, format: ExportFormat, ours: &[usize]) -> Vec<bool> {
    let headings: Vec<String> =
        (0..table.heading.cells.len()).map(|it| table.heading.cell(it).to_lowercase()).collect();
    let has_marks = |heading: &String| {
        format.is_for_marks(heading) || is_a_total(heading) || is_in_another_form(heading)
    };
    // Headings in other languages are not known, but platforms put those about people first.
    let about_people = headings.iter().position(has_marks).unwrap_or(0);
    let is_kept = |(column, heading): (usize, &String)| match format {
        _ if ours.contains(&column) => true,
        ExportFormat::MoodleWorksheet => true,
        ExportFormat::Canvas => canvas::says_who(heading),
        _ if heading == "feedback" => false,
        _ => {
            column < about_people
                || NOT_MARKS.contains(&heading.as_str())
                || Column::named(heading).is_some_and(|named| named != Column::Grade)
        }
    };
    headings.iter().enumerate().map(is_kept).collect()
}

/// Whether it is a column of Moodle's or Brightspace's that has marks, but not as points.
fn is_in_another_form(heading: &str) -> bool {
    let forms =
        ["(percentage)", "(letter)", "(feedback)", " text grade", " symbol", "weighted grade"];
    forms.iter().any(|form| heading.contains(form))
}

fn is_a_total(heading: &str) -> bool {
    let name = short_name(heading);
    let has_the_ending = TOTAL_ENDINGS.iter().any(|ending| name.ends_with(ending));
    // An assignment may be called "Final grade".
    let is_an_assignment = canvas::is_an_assignment(heading) || heading.contains(['[', '<', '|']);
    TOTALS.contains(&name) || (has_the_ending && !is_an_assignment)
}

/// A heading without what the platform adds to the assignment's name.
fn short_name(heading: &str) -> &str {
    let heading = heading.strip_prefix("assignment: ").unwrap_or(heading);
    let ends = [heading.find(" [total pts"), heading.find(" points grade"), heading.rfind('|')];
    let end =
        ends.into_iter().flatten().min().or(heading.rfind(" (").filter(|_| heading.ends_with(')')));
    heading[..end.unwrap_or(heading.len())].trim()
}
