//! The handout, used as a student would.

use predicates::str::contains;

use crate::support::{Solution, Workdir, cargo};

fn verdict_lines(dir: &Workdir, build: &str) -> Vec<String> {
    let output = cargo(&dir.path("handout"), build).args(["test", "--locked"]).output().unwrap();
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
    let dir = Workdir::with("[marks]\nnames = 1.5");
    dir.grader().args(["handout", "handout"]).assert().success();
    let everything: String =
        dir.tree("handout").iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    for private in ["a-secret-for-tests", "has_tiles_for", "sorted_letters", "from_fn", "try_into"]
    {
        assert!(!everything.contains(private), "{private}");
    }
    assert!(dir.read("handout/README.md").contains("## Marks: 20.75"));

    let lines = verdict_lines(&dir, "handout");
    assert_eq!(lines.len(), 8);
    for (number, line) in (1..).zip(&lines) {
        assert!(
            line.starts_with(&format!("Test {number} Failed: write Tile::with_letter")),
            "{line}"
        );
    }
    dir.put("handout/src/", &Solution::model());
    assert_eq!(verdict_lines(&dir, "handout"), all_passed());

    let dir = Workdir::with("word_list = 'my words.txt'");
    dir.write(
        "my words.txt",
        "\u{feff}Our words, 2027\r\n\r\nzoo\r\ntwo\r\nroc\r\naxe\r\ncage\r\nbananas\r\n",
    );
    dir.grader().args(["handout", "handout"]).assert().success();
    dir.put("handout/src/", &Solution::model());
    assert_eq!(verdict_lines(&dir, "handout"), all_passed());
    assert!(dir.read("handout/tests/public/expected.rs").contains("\"TWO ZOO\""));

    dir.submit("right", &Solution::model());
    dir.submit("short", &Solution::model().edit("word.len() > self", "word.len() >= self"));
    let results = dir.grade();
    assert_eq!((results.failed("right"), results.failed("short")), ("".into(), "68".into()));
}

#[test]
fn a_folder_with_files_in_it_is_left_alone() {
    let dir = Workdir::bare();
    dir.write("handout/.notes", "mine");
    dir.grader().args(["handout", "handout"]).assert().code(1).stderr(contains("not empty"));
    assert_eq!(dir.tree("handout").len(), 1);
}
