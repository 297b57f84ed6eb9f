//! Gradescope's own `results.json`. Only what a student could find out alone is visible at once.

use std::time::Duration;

use rust_decimal::Decimal;
use serde_json::{Value, json};

use super::attempts::Counted;
use crate::assignment::MarkedTest;
use crate::common::text;
use crate::course::Penalty;
use crate::marking::{Marked, Review, Seen};
use crate::reports;
use crate::reports::breakdown::{self, Caveats};
use crate::sandbox::Sandbox;

/// For one row, so that the page stays quick to open.
const MOST_CHARACTERS: usize = 12_000;

const USUAL: &str = "Below are the checks that you can act on now. The hidden tests and your marks \
                     appear when marks are published.";
const HELD: &str = "NO MARK YET. The score of 0 is not your mark: it only stands in for one until a \
                    person has looked at this work. Mend anything that the checks below show and \
                    hand it in again, or tell your instructor.";

/// What one run has come to.
pub struct Autograded<'a> {
    pub marked: &'a Marked,
    /// The attempt that counts, if this one does not.
    pub earlier: Option<Counted>,
    /// What the score was given under, for the run of the next attempt.
    pub terms: String,
    /// For the next attempt, to which an override for this one must not pass.
    pub seen: Seen,
}

/// `public` has what went wrong in each of `checks`, and is `None` if nothing could be run.
pub fn results(
    Autograded { marked, earlier, terms, seen }: &Autograded,
    checks: &[MarkedTest],
    public: Option<&[Option<String>]>,
    sandbox: Sandbox,
    taken: Duration,
) -> Value {
    let mut tests = visible(marked, checks, public);
    let (score, output) = match (marked.final_total(), earlier) {
        // A result must have a score. A row that waits for publishing hides it from the student.
        (None, _) => {
            let held = [HELD.to_string()];
            let first = [for_staff(marked, earlier), row("No mark yet", false, &held, "visible")];
            tests.splice(..0, first);
            tests.push(row("This 0 is not your mark", false, &held, "after_published"));
            (Decimal::ZERO, HELD.to_string())
        }
        (Some(_), Some(Counted { score, explanation, may_be_shown_at_once })) => {
            let lines = std::slice::from_ref(explanation);
            tests.push(row("An earlier attempt counts", true, lines, "after_published"));
            let at_once = format!("{explanation}\n{USUAL}");
            (*score, if *may_be_shown_at_once { at_once } else { USUAL.to_string() })
        }
        (Some(total), None) => {
            tests.extend(after_publishing(marked));
            (total, USUAL.to_string())
        }
    };
    json!({
        "score": score,
        "execution_time": taken.as_secs(),
        "output": output,
        // The default would read `Vec<String>` as an HTML tag.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": { "status": marked.status, "provisional": marked.provisional, "fingerprint": marked.fingerprint, "sandbox": sandbox, "terms": terms, "seen": seen },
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

/// Why the mark is held, and the entries that would settle it.
fn for_staff(marked: &Marked, earlier: &Option<Counted>) -> Value {
    let holds = marked.review.iter().filter(|item| item.holds);
    let explain = |item: &Review| match item.kind.can_be_closed() {
        true => format!("{} To accept the mark: close = \"{}\"", item.message, item.key),
        false => item.message.clone(),
    };
    let mut lines: Vec<String> = holds.map(explain).collect();
    lines.push(match earlier {
        Some(earlier) => format!("As it stands: {}, from an earlier attempt.", earlier.score),
        None => format!("As it stands: {}.", marked.sum()),
    });
    lines.push(
        "Mend the cause, or add an override that closes it or sets a total. Then upload a new \
         autograder, and run it again for this submission."
            .to_string(),
    );
    row("The mark is held: do not publish this 0", false, &lines, "hidden")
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
    let findings = |of_interface: bool| {
        let all = marked.findings.iter();
        let chosen = all.filter(move |found| found.rule.breaks_the_interface() == of_interface);
        chosen.map(ToString::to_string)
    };
    let (mut rows, mut total) = (Vec::new(), vec![marked.sum()]);
    total.extend(Caveats::of(marked).total.map(String::from));
    let times = reports::times(marked).into_iter();
    total.extend(times.map(|(label, time)| format!("{label}: {time}")));

    for (index, part) in breakdown::rows(marked).into_iter().enumerate() {
        let mut lines: Vec<String> = part.details.iter().chain(&part.decision).cloned().collect();
        // Negative scores are not documented, so what comes off is only in the total.
        let Some(max) = part.max else {
            total.push(format!("{}, {}. {}", part.name(), part.figure(), lines.join(" ")));
            continue;
        };
        let mut name = part.name();
        if let Some(test) = marked.tests.get(index) {
            name = format!("Hidden test {}: {}", test.number, test.title);
            if part.failed_test.is_some() {
                lines.extend(part.decision.as_ref().map(|_| Caveats::TEST.to_string()));
                lines.push(test.feedback.clone());
            }
        } else if index == marked.tests.len() && !marked.style.max.is_zero() {
            lines.extend(findings(false));
        }
        let marks = part.marks.unwrap_or_default();
        let mut scored = row(&name, marks == max, &lines, "after_published");
        (scored["score"], scored["max_score"]) = (json!(marks), json!(max));
        rows.push(scored);
    }
    let comments = reports::comments(marked);
    if !comments.is_empty() {
        rows.push(row("From your instructor", true, &comments, "after_published"));
    }
    // The first is the reason of the penalty.
    total.extend(findings(true).skip(1));
    let is_whole = marked.penalties.is_empty() && marked.deductions.is_empty();
    rows.push(row("Penalties and total", is_whole, &total, "after_published"));
    rows
}

#[cfg(test)]
mod tests {
    use crate::reports::tests::{decided, flawed};

    #[test]
    fn a_held_mark_gives_no_score_and_only_staff_see_why() {
        let mut marked = flawed("graded");
        marked.flag(crate::marking::Concern::Held, "A doubt.");
        let marked = &decided(marked, &["criterion = 'Design'\nmarks = 3"]).submissions[0];
        assert!(marked.total > Some(0.into()));
        let (sandbox, taken) = (super::Sandbox::off(), Default::default());
        let outcome = super::Autograded {
            marked,
            earlier: None,
            terms: String::new(),
            seen: Default::default(),
        };
        let results = super::results(&outcome, &[], None, sandbox, taken);
        assert_eq!(results["score"], 0.0);
        assert!(results["output"].as_str().unwrap().contains("is not your mark"));
        let rows = results["tests"].as_array().unwrap();
        assert!(rows.iter().all(|row| row.get("score").is_none()));
        assert_eq!(rows[0]["visibility"], "hidden");
        assert!(rows[0]["output"].as_str().unwrap().starts_with("A doubt. To accept"));
        let for_the_student = [&rows[1], rows.last().unwrap()].map(|row| &row["visibility"]);
        assert_eq!(for_the_student, ["visible", "after_published"]);
        assert!(rows[1..].iter().all(|row| !row.to_string().contains("A doubt")));
    }

    #[test]
    fn published_rows_carry_each_decision_in_plain_words() {
        let changes = [
            "test = 3\nmarks = 1",
            "criterion = 'Design'\nmarks = 3",
            "waive = 'late'",
            "comment = 'Too long.'\nfile = 'sum.rs'\nline = 2\ndeduct = 0.5",
            "cap = 6",
        ];
        let rows = super::after_publishing(&decided(flawed("graded"), &changes).submissions[0]);
        let show = |row: &serde_json::Value| {
            let [name, output] = ["name", "output"].map(|key| row[key].as_str().unwrap());
            format!("# {name}: {} of {}\n{output}\n", row["score"], row["max_score"])
        };
        insta::assert_snapshot!(rows.iter().map(show).collect::<String>());
    }
}
