//! The pages of one flawed submission, under every kind of override.

use regex::Regex;
use rstest::rstest;
use rust_decimal::Decimal;
use serde_json::{from_value, json};

use super::{Results, grades, html, report, student, summary};
use crate::common::sources::Sources;
use crate::course::{Course, StyleArea};
use crate::evidence::Detail;
use crate::marking::{Concern, Marked};
use crate::overrides::Overrides;
use crate::sandbox::Sandbox;

/// It passes tests 1 and 2 if it ran, earns 1.6 for style, and has penalties of 0.9 and 0.45.
pub fn flawed(status: &str) -> Marked {
    let test = |number: usize| {
        let passed = number < 3 && status == "graded";
        let reason = if passed { "" } else { "The sum is wrong." };
        json!({
            "number": number, "title": "Sums", "passed": passed, "marks": u8::from(passed), "max": 1,
            "feedback": reason, "reason": reason,
            "example": null, "mistakes": [], "follows_from": [],
        })
    };
    let areas = StyleArea::ALL.map(|area| match area {
        StyleArea::Names => json!({"area": area, "marks": 1.6, "max": 2}),
        _ => json!({"area": area, "marks": 0, "max": 0}),
    });
    let errors = match status {
        "not-compiled" => json!([{"file": "sum.rs", "line": 1, "text": "error: no such name"}]),
        _ => json!([]),
    };
    let marked = json!({
        "id": "ada", "name": "", "people": [], "status": status, "total": null, "max": 9,
        "tests": [test(1), test(2), test(3)],
        "style": {"marks": 1.6, "max": 2, "areas": areas},
        "findings": [
            {"file": "sum.rs", "line": 1, "rule": "names", "message": "Say more."},
            {"file": "sum.rs", "line": 2, "rule": "extra-public-item", "message": "Remove `pub`."},
        ],
        "penalties": [
            {"rule": "late", "percent": 10, "marks": 0.9, "reason": "1 day late."},
            {"rule": "interface", "percent": 5, "marks": 0.45, "reason": "`b` is public."},
        ],
        "waived": [], "overrides": [], "compile_errors": errors, "notes": [], "review": [],
        "handed_in": null, "fingerprint": "0123456789", "feedback_page": "",
    });
    let sources = Sources::from_iter([("src/sum.rs", "fn a() {}\npub fn b() {}\n")]);
    Marked { sources, ..from_value(marked).unwrap() }
}

/// A class of `marked` alone. Each of `changes` is the inside of an `[[override]]`.
pub fn decided(marked: Marked, changes: &[&str]) -> Results {
    let settings = "[marks]\ndecimals = 1\n[[criterion]]\nname = 'Design'\nmarks = 4";
    let mut scheme = Course::with(settings).unwrap().marks;
    scheme.style[1] = Some(Decimal::TWO);
    let entry = |(number, change): (usize, &&str)| {
        format!("[[override]]\nstudent = 'ada'\n{change}\nreason = 'Reason {number}.'\n")
    };
    let file = format!("format = 1\n{}", (1..).zip(changes).map(entry).collect::<String>());
    let overrides = Overrides::parse("overrides.toml".as_ref(), &file, "Lab", &scheme).unwrap();
    let mut results = Results {
        submissions: vec![marked],
        tests: vec!["Sums".into(); 3],
        ..from_value(json!({
            "format": 1, "title": "Lab", "max": 9, "platform": "folders", "toolchain": "",
            "sandbox": Sandbox::off(), "notices": [], "absent": [], "submissions": [], "similar": [],
        }))
        .unwrap()
    };
    results.apply(&overrides, &scheme, &mut crate::marking::Seen::default()).unwrap();
    results
}

/// The page, without its style sheet, and the plain text.
fn sent(results: &Results) -> [String; 2] {
    let marked = &results.submissions[0];
    let page = student::page("Lab", marked).unwrap();
    [page.split_once("</style>").unwrap().1.to_string(), student::plain("Lab", marked)]
}

/// The numbers that `pattern` captures in `text`.
fn numbers(pattern: &str, text: &str) -> Vec<Decimal> {
    let number = |found: regex::Captures| found[1].replace('−', "-").parse().unwrap();
    Regex::new(pattern).unwrap().captures_iter(text).map(number).collect()
}

#[rstest]
#[case::none(&[], "2.3")]
#[case::test_raised(&["test = 3\nmarks = 1"], "3.3")]
#[case::test_lowered(&["test = 1\nmarks = 0.25"], "1.5")]
#[case::style(&["style = 2"], "2.7")]
#[case::waiver(&["waive = 'interface'"], "2.7")]
#[case::criterion(&["criterion = 'Design'\nmarks = 3"], "5.3")]
#[case::deduction(&["deduct = 1.25"], "1")]
#[case::no_deduction(&["deduct = 0"], "2.3")]
#[case::below_zero(&["deduct = 5"], "0")]
#[case::cap(&["cap = 2"], "2")]
#[case::cap_not_reached(&["cap = 8"], "2.3")]
#[case::cap_that_is_rounded(&["cap = 2.04"], "2")]
#[case::total_raised(&["total = 7.25"], "7.25")]
#[case::total_as_it_was(&["total = 2.25"], "2.25")]
#[case::total_from_below_zero(&["deduct = 5", "total = 1"], "1")]
#[case::many(&["test = 3\nmarks = 1", "waive = 'late'", "deduct = 0.5", "cap = 3"], "3")]
fn every_table_adds_up_and_gives_each_reason(#[case] changes: &[&str], #[case] total: &str) {
    let (results, total) = (decided(flawed("graded"), changes), total.parse::<Decimal>().unwrap());
    let sum = |numbers: &[Decimal]| numbers.iter().sum::<Decimal>();
    let [page, plain] = sent(&results);
    assert_eq!(numbers(r#"class="total">([\d.]+)"#, &page), [total]);
    assert_eq!(sum(&numbers(r#"<td class="number[^>]*>([−+]?[\d.]+)"#, &page)), total, "{page}");
    assert_eq!(sum(&numbers(r"(?m)^\w.*  ([-+]?[\d.]+)( / [\d.]+)?$", &plain)), total, "{plain}");
    for reason in (1..=changes.len()).map(|number| format!("Reason {number}.")) {
        assert!(page.contains(&reason) && plain.contains(&reason), "{plain}");
    }

    let report = report::page(&results).unwrap();
    let cells = numbers(r#"<td class="number[^"]*" data-value[^>]*>(-?[\d.]+)"#, &report);
    assert_eq!((cells[0], sum(&cells[1..])), (total, total));

    let table = console::strip_ansi_codes(&summary::table(&results)).into_owned();
    let cells = numbers(r"(-?\d+\.\d+)", &table);
    assert_eq!(cells.split_last().map(|(last, parts)| (*last, sum(parts))), Some((total, total)));

    let sheet = grades::sheet(&results).unwrap();
    let mut sheet = csv::Reader::from_reader(&sheet[..]);
    let (heading, row) = (sheet.headers().unwrap().clone(), sheet.records().next().unwrap());
    let part = |(name, cell): (&str, &str)| match name.split('_').next()? {
        "test" | "criterion" | "adjustment" => cell.parse().ok(),
        "style" if name == "style" => cell.parse().ok(),
        "penalty" | "deductions" => cell.parse().ok().map(|marks: Decimal| -marks),
        _ => None,
    };
    assert_eq!(heading.iter().zip(&row.unwrap()).filter_map(part).sum::<Decimal>(), total);
}

#[rstest]
#[case::failed_test("graded", &["test = 3\nmarks = 1"], "only for you to learn from", "Failed")]
#[case::passed_test("graded", &["test = 1\nmarks = 0", "test = 2\nmarks = 0"], "Adjusted", "Passed")]
#[case::style("graded", &["style = 2"], "only advice", "names 1.6")]
#[case::waiver("graded", &["waive = 'interface'"], "cost nothing", "(5%)")]
#[case::cap_and_total("graded", &["cap = 1", "total = 5"], "set to 5", "capped")]
#[case::total("graded", &["total = 5"], "Not marked.", "not final")]
#[case::unmarked("graded", &[], "not final", "0 / 4")]
#[case::marked("graded", &["criterion = 'Design'\nmarks = 0"], "Reason 1.", "not final")]
#[case::no_build("not-compiled", &["test = 3\nmarks = 1"], "stand in spite of it", "Failed")]
#[case::our_fault("grader-error", &[], "Not marked, through a fault", "Failed")]
#[case::our_fault_mended("grader-error", &["total = 5"], "set to 5", "Not marked, through")]
fn a_page_does_not_contradict_itself(
    #[case] status: &str,
    #[case] changes: &[&str],
    #[case] said: &str,
    #[case] unsaid: &str,
) {
    for text in sent(&decided(flawed(status), changes)) {
        assert!(text.contains(said) && !text.contains(unsaid), "{text}");
    }
}

#[test]
fn comments_stand_at_their_lines_and_stay_text() {
    let changes = [
        "comment = '=<b>Good'",
        "comment = \"Why `b`?\\nSay.\"\nfile = 'sum.rs'\nline = 2\ndeduct = 0.5",
        "comment = 'Gone.'\nfile = 'sum.rs'\nline = 9",
        "test = 3\nmarks = 0.5",
        "waive = 'late'",
        "cap = 2",
    ];
    let results = decided(flawed("graded"), &changes);
    let [page, plain] = sent(&results);
    let below = page.split_once(r#"id="sum.rs-2""#).unwrap().1;
    assert!(below.contains("Why <code>b</code>?\nSay. (This costs 0.5.)"), "{below}");
    assert!(page.contains("=&lt;b&gt;Good") && page.contains("sum.rs, line 9: Gone."), "{page}");
    assert!(!page.contains("#sum.rs-9"));
    assert!(String::from_utf8(grades::sheet(&results).unwrap()).unwrap().contains("'=<b>Good"));
    insta::assert_snapshot!(plain);
}

#[test]
fn a_student_sees_no_internal_name_and_nothing_that_is_for_staff() {
    let mut marked = flawed("graded");
    marked.flag(Concern::CopiedSolution, "STAFF: open");
    marked.flag(Concern::Style, "STAFF: closed");
    let [call, expected, got] = ["STAFF: hidden"; 3].map(String::from);
    marked.tests[2].hidden = Some(Detail { call, expected, got, differences: Vec::new() });
    let close = format!("close = '{}'", marked.review[1].key);
    let results = decided(marked, &[&close, "cap = 1\nby = 'STAFF'", "cap = 2\nby = 'STAFF 2'"]);

    let report = report::page(&results).unwrap();
    for words in ["STAFF: open", "STAFF: closed", "STAFF: hidden", "decisions disagree"] {
        assert!(report.contains(words), "{words}");
    }
    for text in sent(&results) {
        for words in ["STAFF", "Reason", "disagree", "interface", "extra-public-item"] {
            assert!(!text.contains(words), "{words} is in {text}");
        }
    }
}

#[rstest]
#[case("Use `a<b`.", "Use <code>a&lt;b</code>.")]
#[case("`a` and ` alone", "<code>a</code> and ` alone")]
fn backticks_make_code_only_in_pairs(#[case] text: &str, #[case] expected: &str) {
    assert_eq!(html::prose(text), expected);
}

#[test]
fn a_block_in_a_reason_is_preformatted_text_and_an_empty_test_is_not_offered() {
    let mut marked = flawed("graded");
    marked.tests[2].reason = "See `a`:\n```\n  - <b>`x`\n    ```\n```\nThat is all.".into();
    let example =
        json!({"call": "f(…)", "expected": "1", "got": "2", "differences": [], "test": ""});
    marked.tests[2].lesson.example = from_value(example).unwrap();
    let [page, _] = sent(&decided(marked, &[]));
    let block =
        "<pre class=\"diagnostic\">\n- &lt;b&gt;`x`\n  ```</pre><p class=\"reason\">That is all.";
    assert!(page.contains(&format!("See <code>a</code>:</p>{block}")), "{page}");
    assert!(page.contains("f(…)") && !page.contains("new file"));
}
