//! What a student has in common with others, so that one decision can serve them all.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Serialize;

use super::marked::{Marked, Status, TestMark};
use crate::common::{digest, text};

/// Something that went wrong for a student. An override names it by its key, as `fault`.
#[derive(Debug, Clone, Serialize)]
pub struct Fault {
    pub key: String,
    /// It completes "Everyone who ...".
    pub label: String,
    #[serde(skip)]
    pub likeness: Likeness,
    /// The tests whose marks a decision about it may set: those that it alone explains.
    pub tests: Vec<usize>,
}

/// What those who share a fault have in common. A decision for the more alike beats one for the less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Outcome,
    Mistake,
    Failure,
}

/// The most alike first. No override changes them.
pub fn faults(marked: &Marked) -> Vec<Fault> {
    let failed = || marked.tests.iter().filter(|test| !test.passed);
    let outcome = |key: String, label: String, tests: Vec<usize>| Fault {
        key,
        label,
        likeness: Likeness::Outcome,
        tests,
    };
    let mut faults: Vec<Fault> = Vec::new();
    match marked.status {
        Status::GraderError => return faults,
        Status::NoFiles => {
            faults.push(outcome("no-files".into(), "handed in no files".into(), Vec::new()))
        }
        Status::NotCompiled => {
            let tests = failed().map(|test| test.number).collect();
            faults.push(outcome(
                "not-compiled".into(),
                "handed in code that does not compile".into(),
                tests,
            ));
        }
        Status::Graded | Status::PartlyCompiled => {
            faults.extend(failed().map(|test| same_failure(marked, test)));
            failed().for_each(|test| add_mistakes(test, &mut faults));
            faults.extend(failed().map(|TestMark { number, .. }| {
                outcome(format!("test-{number}"), format!("fails test {number}"), vec![*number])
            }));
        }
    }
    let findings = marked.findings.iter().filter_map(|finding| {
        let label = format!("has the finding \"{}\"", finding.rule.lesson()?);
        Some((format!("finding-{}", serde_json::to_value(finding.rule).ok()?.as_str()?), label))
    });
    let penalties = marked.penalties.iter().chain(&marked.waived).map(|penalty| {
        let label = format!("has the penalty for {}", penalty.rule.title().to_lowercase());
        (format!("penalty-{}", penalty.rule.name()), label)
    });
    for (key, label) in findings.chain(penalties) {
        if faults.iter().all(|fault| fault.key != key) {
            faults.push(outcome(key, label, Vec::new()));
        }
    }
    faults
}

/// The tests that were run, and failed.
pub fn failed(marked: &Marked) -> impl Iterator<Item = &TestMark> {
    let was_run = matches!(marked.status, Status::Graded | Status::PartlyCompiled);
    marked.tests.iter().filter(move |test| was_run && !test.passed)
}

fn same_failure(marked: &Marked, test: &TestMark) -> Fault {
    let number = test.number;
    Fault {
        key: format!("test-{number}-{}", way(marked, test)),
        label: format!("fails test {number} in the same way"),
        likeness: Likeness::Failure,
        tests: vec![number],
    }
}

/// The same for the same wrong answer to the same input, or else for the same words about what went
/// wrong. Where in their code it went wrong is no part of it. Which check of a test failed is.
pub fn way(marked: &Marked, test: &TestMark) -> String {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        // A file and a line, or the margin of a line that rustc quotes.
        Regex::new(r"(?m)(?:(\S+\.rs):[0-9]+(?::[0-9]+)?|^ *[0-9]* \|| +-->)")
            .expect("a valid pattern")
    });
    let is_a_test_file = |path: &str| {
        path.split('/').any(|folder| folder == "tests")
            && marked.sources.iter().all(|(own, _)| !path.ends_with(own))
    };
    let kept = |found: &Captures| match found.get(1) {
        Some(path) if is_a_test_file(path.as_str()) => found[0].to_string(),
        _ => String::new(),
    };
    // The reason is worded for the student, and says less than the detail.
    let account = test.hidden.as_ref().map_or_else(|| test.reason.clone(), ToString::to_string);
    hash_of_failure(test, ["", &PLACE.replace_all(&account, kept)])
}

/// What release 20cf5ea took for the [`way`], and wrote into overrides files.
pub fn way_with_places(test: &TestMark) -> String {
    let shown = test.hidden.as_ref().map(ToString::to_string).unwrap_or_default();
    // It did not name the case, and had one sentence for every panic outside the student's files.
    static NEWER: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r" That was in (?:the case|a case) [^\n]*?\.(?: The test expects a panic[^.]*\.)?( |\n|$)",
            r"^(?:A check failed|There was a panic inside)[^.]*\.",
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let reason = NEWER[0].replace(&test.reason, "$1");
    let reason = NEWER[1].replace(&reason, "One of the test's checks failed.");
    hash_of_failure(test, [&reason, &shown])
}

fn hash_of_failure(test: &TestMark, [reason, detail]: [&str; 2]) -> String {
    let (mistakes, signature) = (mistake_ids(test).join("+"), test.signature.as_deref());
    let parts = [reason, detail, &mistakes, signature.unwrap_or_default()];
    digest::name(&parts.map(str::as_bytes))[..10].to_string()
}

fn mistake_ids(test: &TestMark) -> Vec<&str> {
    let mut ids: Vec<&str> =
        test.lesson.mistakes.iter().map(|mistake| mistake.id.as_str()).collect();
    ids.sort_unstable();
    ids
}

/// Marks for one mistake are not due to a test that shows another as well.
fn add_mistakes(test: &TestMark, faults: &mut Vec<Fault>) {
    let mistakes = &test.lesson.mistakes;
    let mut add = |ids: &str, label: String, explains_it: bool| {
        let key = format!("mistake-{ids}");
        let index = faults.iter().position(|fault| fault.key == key).unwrap_or_else(|| {
            faults.push(Fault { key, label, likeness: Likeness::Mistake, tests: Vec::new() });
            faults.len() - 1
        });
        faults[index].tests.extend(explains_it.then_some(test.number));
    };
    if mistakes.len() > 1 {
        let names: Vec<String> =
            mistakes.iter().map(|mistake| format!("\"{}\"", mistake.name)).collect();
        add(
            &mistake_ids(test).join("+"),
            format!("made the mistakes {}", text::list(&names)),
            true,
        );
    }
    for mistake in mistakes {
        add(&mistake.id, format!("made the mistake \"{}\"", mistake.name), mistakes.len() == 1);
    }
}
