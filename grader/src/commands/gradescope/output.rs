//! Gradescope's own `results.json`. Only what a student could find out alone is visible at once.

use std::time::Duration;

use rust_decimal::Decimal;
use serde_json::{Value, json};

use crate::assignment::MarkedTest;
use crate::common::text;
use crate::course::Penalty;
use crate::marking::Marked;
use crate::reports;
use crate::sandbox::Sandbox;

/// For one row, so that the page stays quick to open.
const MOST_CHARACTERS: usize = 12_000;

/// `public` has what went wrong in each of `checks`, and is `None` if nothing could be run.
pub fn results(
    marked: &Marked,
    checks: &[MarkedTest],
    public: Option<&[Option<String>]>,
    sandbox: Sandbox,
    taken: Duration,
) -> Value {
    let mut tests = visible(marked, checks, public);
    tests.extend(after_publishing(marked));
    json!({
        "score": marked.total,
        "execution_time": taken.as_secs(),
        "output": "Below are the checks that you can act on now. The hidden tests and your marks appear when marks are published.",
        // The default would read `Vec<String>` as an HTML tag.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": { "status": marked.status, "fingerprint": marked.fingerprint, "sandbox": sandbox },
        "tests": tests,
    })
}

fn row(name: &str, passed: bool, lines: &[String], visibility: &str) -> Value {
    json!({
        "name": name,
        "status": if passed { "passed" } else { "failed" },
        "output": text::shorten(&lines.join("\n"), MOST_CHARACTERS),
        "visibility": visibility,
    })
}

fn visible(
    marked: &Marked,
    checks: &[MarkedTest],
    public: Option<&[Option<String>]>,
) -> Vec<Value> {
    let about_files = marked
        .penalties
        .iter()
        .filter(|penalty| ![Penalty::Interface, Penalty::Late].contains(&penalty.rule));
    let faults: Vec<String> = about_files.map(|penalty| penalty.reason.clone()).collect();
    let errors: Vec<String> =
        marked.compile_errors.iter().map(|error| error.text.clone() + "\n").collect();
    let mut rows = vec![
        row(
            "Your files",
            faults.is_empty(),
            &[faults.clone(), marked.notes.clone()].concat(),
            "visible",
        ),
        row("Compiling", errors.is_empty() && public.is_some(), &errors, "visible"),
    ];
    for (number, check) in (1..).zip(checks) {
        let (passed, lines) = match public.and_then(|public| public.get(number - 1)) {
            Some(None) => (true, vec![format!("Test {number} Passed")]),
            Some(Some(detail)) => {
                (false, vec![format!("Test {number} Failed"), detail.to_string()])
            }
            None => (false, vec![format!("Test {number} Failed: there is no program to run.")]),
        };
        rows.push(row(&text::printable(&check.title), passed, &lines, "visible"));
    }
    rows
}

fn after_publishing(marked: &Marked) -> Vec<Value> {
    let scored = |name: &str, marks: Decimal, max: Decimal, lines: &[String]| {
        let mut row = row(name, marks == max, lines, "after_published");
        (row["score"], row["max_score"]) = (json!(marks), json!(max));
        row
    };
    let test = |test: &crate::marking::TestMark| {
        scored(
            &format!("Hidden test {}: {}", test.number, test.title),
            test.marks,
            test.max,
            std::slice::from_ref(&test.feedback),
        )
    };
    let mut rows: Vec<Value> = marked.tests.iter().map(test).collect();
    let findings = |of_interface: bool| -> Vec<String> {
        let chosen = marked
            .findings
            .iter()
            .filter(|finding| finding.rule.breaks_the_interface() == of_interface);
        chosen.map(ToString::to_string).collect()
    };
    if !marked.style.max.is_zero() {
        rows.push(scored("Style", marked.style.marks, marked.style.max, &findings(false)));
    }

    // Negative scores are not documented, so penalties are only in the total.
    let mut lines = vec![marked.sum()];
    let times = reports::times(&marked.times).into_iter();
    lines.extend(times.map(|(label, time)| format!("{label}: {time}")));
    lines.extend(marked.penalties.iter().map(|penalty| {
        format!("{}, {}%: {}", penalty.rule.title(), penalty.percent, penalty.reason)
    }));
    lines.extend(findings(true).into_iter().skip(1));
    lines.extend(marked.overrides.iter().map(|entry| format!("{} {}", entry.text, entry.reason)));
    rows.push(row("Penalties and total", marked.penalties.is_empty(), &lines, "after_published"));
    rows
}
