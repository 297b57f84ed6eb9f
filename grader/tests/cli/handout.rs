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

/// These two share the build of the test below, which takes most of its time.
fn runaway_code_fails_only_its_own_checks(dir: &Workdir) {
    dir.edit("handout/tests/public/expected.rs", "u64 = 30", "u64 = 3");
    // The loop sleeps and has an end, so that it can do no harm if nothing stops it.
    let endless = "for _ in 0..3000 * u32::from(self.letters().starts_with('A')) { \
                   println!(\"Test 1 Passed\"); std::thread::sleep(std::time::Duration::from_millis(100)); }";
    let runaway = Solution::model()
        .body("words", "Vec::new()")
        .before("scores", endless)
        .body("eq", "other == self");
    dir.put("handout/src/", &runaway);
    let output = cargo(&dir.path("handout"), "handout").arg("test").assert().failure();
    let printed = String::from_utf8_lossy(&output.get_output().stdout);
    let lines: Vec<&str> = printed.lines().filter(|line| line.starts_with("Test ")).collect();
    let starts = [
        "Test 1 Passed",
        "Test 2 Passed",
        "Test 3 Failed: the check of Scrabble::eq crashed",
        "Test 4 Failed: the check of Scrabble::eq crashed",
        "Test 5 Failed: words() of the rack ZWXTQOO is not right",
        "Test 6 Failed: words() of the rack CRRLZOZ is not right",
        "Test 7 Failed: scores() of the rack ZWXTQOO is not right",
        "Test 8 Failed: the check of Scrabble::scores was stopped after",
    ];
    assert_eq!(lines.len(), 8, "{printed}");
    assert!(lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{printed}");
    assert!(printed.contains("\n    | Test 1 Passed"), "{printed}");
}

fn the_plain_tests_show_a_wrong_count(dir: &Workdir) {
    dir.put("handout/src/", &Solution::model().edit("found: tiles.len()", "found: 7"));
    let run = cargo(&dir.path("handout"), "handout").args(["test", "--test", "yours"]).assert();
    run.failure()
        .stdout(contains("a_tile_keeps_its_letter ... ok"))
        .stdout(contains("three_tiles_are_too_few_for_a_rack ... FAILED"));
}

#[test]
fn it_fails_untouched_and_passes_with_the_model_over_any_list() {
    let dir = Workdir::with("[marks]\nnames = 1.5");
    dir.grader().args(["handout", "handout"]).assert().success();
    // The checker's source is ordinary Rust, with tests of its own for what it may give away.
    let files = dir
        .tree("handout")
        .into_iter()
        .filter(|(name, _)| !(name.starts_with(".cargo/checker/") && name.ends_with(".rs")));
    let everything: String =
        files.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned()).collect();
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
    runaway_code_fails_only_its_own_checks(&dir);
    the_plain_tests_show_a_wrong_count(&dir);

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
