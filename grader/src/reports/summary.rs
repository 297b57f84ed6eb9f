//! The table of marks that a run ends with, and what needs a look.

use std::collections::BTreeMap;

use console::{Alignment, measure_text_width, pad_str, style};
use rust_decimal::Decimal;

use super::results::Results;
use crate::common::text;
use crate::marking::{Concern, Marked, Status};

/// The report has the rest.
const MOST_TO_REVIEW: usize = 20;

/// With more tests than this, a row has their count and not a sign for each.
const MOST_SIGNS: usize = 16;

pub fn table(results: &Results) -> String {
    let has_names = results
        .submissions
        .iter()
        .any(|marked| !marked.name.is_empty() && !marked.id.contains(&marked.name));
    let has_style = results.submissions.iter().any(|marked| !marked.style.max.is_zero());
    let has_other = results.submissions.iter().any(|marked| !other(marked).is_zero());
    let numbers: Vec<String> = (1..=results.tests.len()).map(|number| number.to_string()).collect();
    let numbers =
        if numbers.len() <= MOST_SIGNS { numbers.join(" ") } else { "Passed".to_string() };
    let heading = [
        "Submission",
        if has_names { "Name" } else { "" },
        &numbers,
        "Tests",
        if has_style { "Style" } else { "" },
        "Penalty",
        if has_other { "Other" } else { "" },
        "Total",
        "Status",
    ];
    let mut rows = vec![heading.map(|title| style(title).bold().to_string())];
    rows.extend(results.submissions.iter().map(|marked| row(marked, has_names)));

    let width =
        |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..heading.len()).map(width).collect();
    let line = |row: &[String; 9]| {
        let side =
            |column| if (3..8).contains(&column) { Alignment::Right } else { Alignment::Left };
        let columns = (0..row.len()).filter(|&column| widths[column] > 0);
        let cells: Vec<_> = columns
            .map(|column| pad_str(&row[column], widths[column], side(column), None))
            .collect();
        cells.join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Criteria, deductions and adjustments share one column, so that a row adds up and stays narrow.
fn other(marked: &Marked) -> Decimal {
    marked.for_criteria() - marked.for_deductions() + marked.for_adjustments()
}

fn row(marked: &Marked, with_name: bool) -> [String; 9] {
    let number = |number: Decimal| {
        marked
            .total
            .map_or("-".to_string(), |_| format!("{:.*}", number.scale().max(2) as usize, number))
    };
    let sign = |passed| if passed { style("+").green() } else { style(".").red() };
    let signs: Vec<String> = marked
        .tests
        .iter()
        .map(|test| format!("{}{}", if test.number < 10 { "" } else { " " }, sign(test.passed)))
        .collect();
    let passed = marked.tests.iter().filter(|test| test.passed).count();
    let signs = if signs.len() <= MOST_SIGNS {
        signs.join(" ")
    } else {
        format!("{passed} of {}", signs.len())
    };
    let status = style(marked.status.name());
    let held = format!("{}, held", marked.status.name());
    let shown = |text: &str| text::shorten(&text::printable(text), 48);
    [
        shown(&marked.id),
        if with_name { shown(&marked.name) } else { String::new() },
        if marked.total.is_some() { signs } else { String::new() },
        number(marked.for_tests()),
        if marked.style.max.is_zero() { String::new() } else { number(marked.style.marks) },
        if marked.penalties.is_empty() { String::new() } else { number(-marked.for_penalties()) },
        if other(marked).is_zero() { String::new() } else { number(other(marked)) },
        style(number(marked.total.unwrap_or_default())).bold().to_string(),
        match marked.status {
            _ if marked.is_held() => style(held.as_str()).yellow(),
            Status::Graded => status,
            Status::GraderError => status.red().bold(),
            _ => status.yellow(),
        }
        .to_string(),
    ]
}

/// The lines below the table.
pub fn remarks(results: &Results) -> Vec<String> {
    let submissions =
        results.submissions.iter().filter(|marked| marked.id == marked.submission_id());
    let marked = submissions.filter(|marked| marked.total.is_some()).count();
    let mut lines = vec![format!(
        "\n{} marked ({} run now), with a mean of {} out of {}.{}",
        text::count(marked, "submission"),
        results.newly_run,
        results.mean(),
        results.max,
        if results.tests.len() <= MOST_SIGNS { " + is a test passed." } else { "" }
    )];

    lines.extend(held(results));

    let mut review: Vec<_> = results
        .submissions
        .iter()
        .flat_map(|marked| {
            marked
                .review
                .iter()
                .filter(|review| review.kind != Concern::Unmarked && !review.is_a_hold())
                .map(|review| (review.kind, format!("{}: {}", marked.id, review.message)))
        })
        .collect();
    review.sort_by_key(|&(kind, _)| kind);
    let mut review: Vec<String> =
        results.notices.iter().cloned().chain(review.into_iter().map(|(_, line)| line)).collect();
    let group = |(members, _): (Vec<String>, _)| {
        format!(
            "{} share work that is rare in this class.",
            text::shorten(&members.join(", "), 200)
        )
    };
    review.extend(results.similar_groups(false).into_iter().map(group));
    if !results.absent.is_empty() {
        let names: Vec<&str> = results.absent.iter().map(|person| person.label()).collect();
        review.insert(
            0,
            format!("Nothing was handed in by {}.", text::shorten(&names.join("; "), 600)),
        );
    }
    let is_unmarked =
        |marked: &&Marked| marked.review.iter().any(|item| item.kind == Concern::Unmarked);
    let unmarked = results.submissions.iter().filter(is_unmarked).count();
    if unmarked > 0 {
        let whom = text::count(unmarked, "submission");
        review.insert(
            0,
            format!("Criteria are still to be marked for {whom}. Those totals are not final."),
        );
    }
    if !review.is_empty() {
        lines.push(format!("\n{}", style("To review").yellow().bold()));
        lines.extend(
            review.iter().take(MOST_TO_REVIEW).map(|line| format!("  {}", text::printable(line))),
        );
        lines.extend(
            (review.len() > MOST_TO_REVIEW)
                .then(|| format!("  and {} more, in the report.", review.len() - MOST_TO_REVIEW)),
        );
    }
    lines
}

/// How many marks are held, each cause with those who have it, and how to settle them.
pub fn held(results: &Results) -> Vec<String> {
    let mut causes: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for marked in &results.submissions {
        for item in marked.review.iter().filter(|item| item.is_a_hold()) {
            causes.entry(&item.message).or_default().push(&marked.id);
        }
    }
    let count = results.submissions.iter().filter(|marked| marked.is_held()).count();
    if count == 0 {
        return Vec::new();
    }
    let verb = if count == 1 { "is" } else { "are" };
    let heading = format!("{} {verb} held", text::count(count, "mark"));
    let mut lines = vec![format!("\n{}", style(heading).yellow().bold())];
    let line = |(cause, ids): (&&str, &Vec<&str>)| {
        text::printable(&format!("  {}: {cause}", text::shorten(&ids.join(", "), 200)))
    };
    lines.extend(causes.iter().take(MOST_TO_REVIEW).map(line));
    let more = causes.len().saturating_sub(MOST_TO_REVIEW);
    lines.extend((more > 0).then(|| format!("  and {more} more, in the report.")));
    lines.push(
        "  A held mark is in no gradebook and no feedback that goes back. Mend its cause and mark \
         again, or accept it in `grader review`: `a` does so for one student, and `x` for all who \
         share the cause. An override that sets the `total` gives another mark."
            .to_string(),
    );
    lines
}
