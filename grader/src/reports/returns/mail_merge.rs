//! `mail-merge.csv`: a row for each person who has a mark, made to be opened in Excel.

use std::collections::BTreeSet;

use anyhow::Result;

use super::comment::comment;
use crate::common::parallel;
use crate::marking::Marked;
use crate::platforms::intake::Person;
use crate::reports::grades::as_text;

const HEADING: [&str; 7] = ["id", "name", "email", "total", "out_of", "feedback", "page"];

pub fn table(title: &str, submissions: &[&Marked]) -> Result<Vec<u8>> {
    // Without the byte-order mark, Excel takes the file for the computer's old code page.
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    table.write_record(HEADING)?;
    let comments = parallel::map(submissions, |marked| as_lines(comment(title, marked)));
    for (marked, comment) in submissions.iter().zip(&comments) {
        for person in readers(marked) {
            table.write_record([
                &as_text(&marked.id),
                &as_text(&person.name),
                &as_text(&person.email),
                &marked.total.unwrap_or_default().normalize().to_string(),
                &marked.max.normalize().to_string(),
                comment,
                &marked.feedback_page,
            ])?;
        }
    }
    Ok(table.into_inner()?)
}

/// Those who get a row. Work that is nobody's so far gets one, for the instructor to address.
pub fn readers(marked: &Marked) -> Vec<Person> {
    if marked.people.is_empty() { vec![Person::default()] } else { marked.people.clone() }
}

/// The addresses that a submission's feedback would be sent to.
pub fn addresses(marked: &Marked) -> BTreeSet<String> {
    let all = marked.people.iter().map(|person| person.email.to_lowercase());
    all.filter(|email| email.contains('@')).collect()
}

/// A cell of several lines, which a spreadsheet will not run.
fn as_lines(text: String) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
