//! The column of a gradebook in which students read comments, and feedback as a cell of it.
//!
//! Moodle and Blackboard both read such a cell as HTML.

use super::marks_column::ExportFormat;
use super::table::{Row, Table};

/// Our part of a cell lies between these, so that a later run can replace it and keep the rest.
/// They are visible words, because an export may have lost its tags. No formula begins with `[`.
const OPENING: &str = "[Marks and feedback]";
const CLOSING: &str = "[End of marks and feedback]";

/// In Moodle's languages, the heading has one word of each of these lists.
const FEEDBACK: [&str; 3] = ["feedback", "retroalimentación", "rétroaction"];
const COMMENTS: [&str; 3] = ["comment", "komment", "coment"];

/// Where comments go in one export.
pub struct CommentColumn {
    pub text: usize,
    /// Blackboard's column that says how the text is to be read.
    format: Option<usize>,
}

impl CommentColumn {
    /// The one that belongs to the column of `marks`, if the export has it.
    pub fn find(table: &Table, export: ExportFormat, marks: usize) -> Option<Self> {
        let heading = |column: usize| table.heading.cell(column).to_lowercase();
        let all = 0..table.heading.cells.len();
        // Blackboard's own four columns follow the marks that they are about.
        let beside = |title: &str| {
            let following = all.clone().skip(marks + 1);
            let mut own = following.take_while(|&column| !heading(column).contains(['[', '|']));
            own.find(|&column| heading(column) == title)
        };
        let text = match export {
            ExportFormat::Canvas | ExportFormat::Brightspace => None,
            ExportFormat::Blackboard => beside("feedback to learner"),
            ExportFormat::MoodleWorksheet => {
                let has = |column, words: [&str; 3]| {
                    words.iter().any(|word| heading(column).contains(word))
                };
                let fits = |&column: &usize| has(column, FEEDBACK) && has(column, COMMENTS);
                all.clone().filter(fits).min_by_key(|&column| heading(column).len())
            }
            ExportFormat::Moodle => {
                let own = heading(marks).replace("(real)", "(feedback)");
                let named = all.clone().find(|&column| column != marks && heading(column) == own);
                named.or(Some(marks + 1).filter(|&next| heading(next) == "feedback"))
            }
        }?;
        Some(Self { text, format: beside("feedback format") })
    }

    /// It and those that go with it. Blackboard wants all four of its own, which follow the `marks`.
    pub fn columns(&self, marks: usize) -> impl Iterator<Item = usize> + use<> {
        let blackboards = self.format.into_iter().flat_map(move |format| marks + 1..=format);
        blackboards.chain([self.text])
    }

    /// The cells that put `comment` in `row`, each with its column.
    pub fn cells(&self, row: &Row, comment: &str) -> Vec<(usize, String)> {
        let old = row.cells.get(self.text).map_or("", String::as_str);
        let old = match self.format.map(|column| row.cell(column)) {
            None | Some("HTML") => old.to_string(),
            Some("PLAIN_TEXT") => with_breaks(&escape(old)),
            Some(_) => with_breaks(old),
        };
        let format = self.format.map(|column| (column, "HTML".to_string()));
        [(self.text, merge(&old, comment))].into_iter().chain(format).collect()
    }
}

/// What the instructor has typed, with `comment` after it or in the place of an earlier one.
fn merge(old: &str, comment: &str) -> String {
    let body = with_breaks(&escape(comment));
    let ours = format!("{OPENING}<pre style='white-space:pre-wrap'>{body}</pre>{CLOSING}");
    let around = old
        .split_once(OPENING)
        .and_then(|(before, rest)| Some((before, rest.rsplit_once(CLOSING)?.1)));
    match around {
        Some((before, after)) => format!("{before}{ours}{after}"),
        None if old.trim().is_empty() => ours,
        None => format!("{old}<br>{ours}"),
    }
}

fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).into_owned()
}

fn with_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', "<br>")
}
