//! The handout, used as a student would.

use predicates::str::contains;

use crate::support::{Desk, Solution, cargo};

fn verdict_lines(desk: &Desk, build: &str) -> Vec<String> {
    let output = cargo(&desk.path("handout"), build).args(["test", "--locked"]).output().unwrap();
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(!warnings.contains("warning"), "{warnings}");
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter(|line| line.starts_with("Test "))
        .map(String::from)
        .collect()
}

fn all_passed() -> Vec<String> {
    (1..=8).map(|number| format!("Test {number} Passed")).collect()
}

#[test]
fn it_fails_untouched_and_passes_with_the_model_over_any_list() {
    let desk = Desk::with("[marks]\nnames = 1.5");
    desk.grader().args(["handout", "handout"]).assert().success();
    let everything: String =
        desk.tree("handout").iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    for private in ["a-secret-for-tests", "has_tiles_for", "sorted_letters", "from_fn", "try_into"]
    {
        assert!(!everything.contains(private), "{private}");
    }
    assert!(desk.read("handout/README.md").contains("## Marks: 20.75"));

    let lines = verdict_lines(&desk, "handout");
    assert_eq!(lines.len(), 8);
    for (number, line) in (1..).zip(&lines) {
        assert!(
            line.starts_with(&format!("Test {number} Failed: write Tile::with_letter")),
            "{line}"
        );
    }
    desk.put("handout/src/", &Solution::model());
    assert_eq!(verdict_lines(&desk, "handout"), all_passed());

    let desk = Desk::with("word_list = 'my words.txt'");
    desk.write(
        "my words.txt",
        "\u{feff}Our words, 2027\r\n\r\nzoo\r\ntwo\r\nroc\r\naxe\r\ncage\r\nbananas\r\n",
    );
    desk.grader().args(["handout", "handout"]).assert().success();
    desk.put("handout/src/", &Solution::model());
    assert_eq!(verdict_lines(&desk, "handout"), all_passed());
    assert!(desk.read("handout/tests/public/expected.rs").contains("\"TWO ZOO\""));

    desk.submit("right", &Solution::model());
    desk.submit("short", &Solution::model().edit("word.len() > self", "word.len() >= self"));
    let results = desk.grade();
    assert_eq!((results.failed("right"), results.failed("short")), ("".into(), "68".into()));
}

#[test]
fn a_folder_with_files_in_it_is_left_alone() {
    let desk = Desk::bare();
    desk.write("handout/.notes", "mine");
    desk.grader().args(["handout", "handout"]).assert().code(1).stderr(contains("not empty"));
    assert_eq!(desk.tree("handout").len(), 1);
}
