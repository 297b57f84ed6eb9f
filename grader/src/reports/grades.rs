//! `grades.csv`: every component of every mark, a row for each person, made to be opened in Excel.

use anyhow::Result;
use rust_decimal::Decimal;

use super::results::Results;
use super::student;
use crate::common::text;
use crate::course::{Penalty, StyleArea};
use crate::marking::{Concern, Marked};
use crate::platforms::intake::Person;

pub fn sheet(results: &Results) -> Result<Vec<u8>> {
    // Without the byte-order mark, Excel takes the file for the computer's old code page.
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    let mut heading = ["id", "name", "email", "student_id", "username", "status", "total"]
        .map(String::from)
        .to_vec();
    heading.extend((1..=results.tests.len()).map(|number| format!("test_{number}")));
    heading.push("style".to_string());
    heading.extend(StyleArea::ALL.map(|area| format!("style_{}", area.name())));
    heading.extend(Penalty::ALL.map(|rule| format!("penalty_{}", rule.name().replace('-', "_"))));
    heading.extend(["handed_in", "overrides", "review"].map(String::from));
    heading.extend(
        ["deductions", "adjustment", "cap", "set_total", "provisional", "comments"]
            .map(String::from),
    );
    let criteria = results.criteria();
    heading.extend(criteria.iter().map(|name| format!("criterion_{name}")));
    let has_commits = results.submissions.iter().any(|marked| marked.commit.is_some());
    heading.extend(has_commits.then(|| "commit".to_string()));
    sheet.write_record(&heading)?;

    let nobody = [Person::default()];
    for marked in &results.submissions {
        for person in if marked.people.is_empty() { &nobody[..] } else { &marked.people } {
            let who = who(&marked.id, person, marked.status.name());
            let commit = has_commits.then(|| as_text(marked.commit.as_deref().unwrap_or_default()));
            sheet.write_record(
                [who, components(marked), decided(marked, criteria.len()), Vec::from_iter(commit)]
                    .concat(),
            )?;
        }
    }
    for person in &results.absent {
        let mut row = who("", person, "not-submitted");
        row.resize(heading.len(), String::new());
        sheet.write_record(row)?;
    }
    Ok(sheet.into_inner()?)
}

fn who(id: &str, person: &Person, status: &str) -> Vec<String> {
    [id, &person.name, &person.email, &person.student_id, &person.username, status]
        .map(as_text)
        .to_vec()
}

fn components(marked: &Marked) -> Vec<String> {
    let taken = |rule| {
        marked
            .penalties
            .iter()
            .find(|penalty| penalty.rule == rule)
            .map_or(Decimal::ZERO, |penalty| penalty.marks)
    };
    // The sheet may be copied into a gradebook.
    let is_in_doubt = marked.review.iter().any(|item| item.holds && item.kind != Concern::Unmarked);
    let total = marked.total.filter(|_| !is_in_doubt);
    let total = total.map(|total| total.normalize().to_string()).unwrap_or_default();
    let numbers = (marked.tests.iter().map(|test| test.marks))
        .chain([marked.style.marks])
        .chain(marked.style.areas.iter().map(|area| area.marks))
        .chain(Penalty::ALL.map(taken));
    let show =
        |number: Decimal| marked.total.map(|_| number.normalize().to_string()).unwrap_or_default();
    let overrides: Vec<String> =
        marked.overrides.iter().map(|entry| format!("{} {}", entry.text, entry.reason)).collect();
    let review: Vec<&str> = marked.review.iter().map(|review| review.message.as_str()).collect();
    let texts = [
        marked.handed_in.clone().unwrap_or_default(),
        as_text(&overrides.join(" ")),
        as_text(&review.join(" ")),
    ];
    [total].into_iter().chain(numbers.map(show)).chain(texts).collect()
}

/// What markers have decided, with a cell for each of so many `criteria`.
fn decided(marked: &Marked, criteria: usize) -> Vec<String> {
    let show = |number: Option<Decimal>| {
        number.map(|number| number.normalize().to_string()).unwrap_or_default()
    };
    let mut cells = vec![
        show(marked.total.map(|_| marked.for_deductions())),
        show(marked.total.map(|_| marked.for_adjustments())),
        show(marked.cap),
        show(marked.set_total),
        if marked.provisional { "yes" } else { "no" }.to_string(),
        as_text(&student::comments(marked).join(" ").replace('\n', " ")),
    ];
    cells.extend(
        (0..criteria).map(|index| show(marked.criteria.get(index).and_then(|it| it.marks))),
    );
    cells
}

/// A cell that a spreadsheet will neither run nor turn into a number or a date.
pub fn as_text(cell: &str) -> String {
    let cell = text::printable(cell);
    let is_numeric = cell.starts_with(|mark: char| mark.is_ascii_digit())
        && cell.chars().all(|mark| "0123456789.,-/:eE".contains(mark));
    let survives_as_a_number = !cell.starts_with('0')
        && cell.len() < 12
        && cell.bytes().all(|digit| digit.is_ascii_digit());
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else if is_numeric && !survives_as_a_number {
        // The tab does not show, and other programs trim it. `="0042"` would be a formula.
        format!("{cell}\t")
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("=1+1", "'=1+1")]
    #[case(" @SUM(A1)", "' @SUM(A1)")]
    #[case("\t=1", "\\t=1")]
    #[case("0042", "0042\t")]
    #[case("12e3", "12e3\t")]
    #[case("2027000000001", "2027000000001\t")]
    #[case("4411", "4411")]
    #[case("Müller, Zoë", "Müller, Zoë")]
    fn text_stays_text(#[case] cell: &str, #[case] written: &str) {
        assert_eq!(super::as_text(cell), written);
    }
}
