//! The words of each page and message, as snapshots. `cargo insta review` accepts a change.

use predicates::prelude::*;
use predicates::str::contains;
use regex::Regex;

use crate::support::{Results, Workdir};

/// The words of a page, without its markup or its listings of code.
fn words_of(html: &str) -> String {
    let without = |pattern: &str, text: &str, with: &str| {
        Regex::new(pattern).unwrap().replace_all(text, with).into_owned()
    };
    let text = without(
        r#"(?s)<style>.*?</style>|<script.*?</script>|<div data-line.*?</div>|<td data-line.*?</td>|Marked with rustc [^)]*\)"#,
        html,
        "",
    );
    let text = without(r"<[^>]*>", &without(r"</(td|th|dt|span)>", &text, " "), "");
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

fn assert_the_samples_are_marked_rightly(results: &Results) {
    let expected = [
        ("right-by-counting", ""),
        ("right-by-sorting", ""),
        ("compares-sets", "4"),
        ("misses-long-words", "68"),
        ("type-error", "78"),
        ("unfinished", "25678"),
    ];
    for (id, failed) in expected {
        assert_eq!(results.failed(id), failed, "{id}");
    }
    assert_eq!((results.total("right-by-counting"), results.total("untouched")), (20.0, 0.0));
    let flagged: Vec<_> = results.json["similar"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|pair| pair["review"] == true)
        .collect();
    assert_eq!(
        flagged.iter().map(|pair| [&pair["a"], &pair["b"]]).collect::<Vec<_>>(),
        [["compares-sets", "renamed-copy"]]
    );
}

#[test]
fn the_demo() {
    let dir = Workdir::new();
    dir.write("grader-demo/course.toml", dir.read("course.toml"));
    let run = dir.grader().arg("demo").assert().success();
    let run = run.stdout(contains("right-by-sorting").and(contains("\u{1b}").not()));
    assert_the_samples_are_marked_rightly(&dir.results("grader-demo"));
    insta::assert_snapshot!("summary", String::from_utf8_lossy(&run.get_output().stdout));
    insta::assert_snapshot!("report", words_of(&dir.read("grader-demo/report.html")));
    insta::assert_snapshot!(
        "feedback_page",
        words_of(&dir.read("grader-demo/feedback/misses-long-words.html"))
    );
    for id in ["compares-sets", "unfinished"] {
        let text = dir.read(&format!("grader-demo/feedback/{id}.txt"));
        insta::assert_snapshot!(id, text.split("\ntile.rs\n---").next().unwrap());
    }
}

#[test]
fn the_sheet() {
    let dir = Workdir::with("[late]\ndue = '2027-01-15 17:00'\ntime_zone = 'Europe/London'");
    dir.grader().args(["handout", "handout"]).assert().success();
    insta::assert_snapshot!(dir.read("handout/README.md"));
}

#[test]
fn the_help() {
    let help = |command: &str| {
        let run = Workdir::bare().grader().args(["help", command]).assert().success();
        String::from_utf8_lossy(&run.get_output().stdout).into_owned()
    };
    insta::assert_snapshot!(
        ["new", "verify", "init", "handout", "grade", "gradescope", "demo"].map(help).join("\n")
    );
}
