//! The commands themselves: what they print, and how they end.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{Desk, Solution, zip};

#[test]
fn the_demo_marks_its_samples_in_plain_text() {
    let desk = Desk::bare();
    desk.grader()
        .arg("demo")
        .assert()
        .success()
        .stdout(contains("right-by-sorting").and(contains("\u{1b}").not()));
    let results = desk.results("grader-demo");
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
fn init_draws_a_new_secret_and_never_replaces_one() {
    let desk = Desk::bare();
    desk.grader().arg("init").assert().success();
    desk.grader().args(["init", "other"]).assert().success();
    let first = desk.read("course.toml");
    assert_ne!(first, desk.read("other/course.toml"));
    desk.grader().arg("init").assert().code(1).stderr(contains("exists already"));
    assert_eq!(first, desk.read("course.toml"));
}

#[test]
fn with_no_course_file_one_is_made_in_the_output_and_used_again() {
    let desk = Desk::bare();
    desk.submit("s", &Solution::model());
    desk.grade();
    let made = desk.read("out/course.toml");
    assert!(desk.grade().printed.contains("(0 run now)"));
    assert_eq!(made, desk.read("out/course.toml"));
}

#[test]
fn one_submission_is_told_from_a_class() {
    let desk = Desk::new();
    let model = Solution::model();
    desk.put("flat/", &model);
    desk.put("crate/src/", &model);
    desk.write("crate/tests/public/main.rs", "");
    desk.write("one.zip", zip(model.files("a1/src/")));
    desk.write("two.zip", zip([model.files("class/x/"), model.files("class/y/")].concat()));
    for (path, ids) in [
        ("flat", &["flat"][..]),
        ("crate", &["crate"]),
        ("one.zip", &["one"]),
        ("two.zip", &["x", "y"]),
    ] {
        let results = desk.grade_with(&[path]);
        assert_eq!(results.ids(), ids);
        assert_eq!(results.total(ids[0]), 20.0);
    }
}

#[rstest]
#[case(&[], 2, "Usage")]
#[case(&["grade", "class"], 2, "--out")]
#[case(&["grade", "class", "--out", "out", "--jobs", "0"], 2, "--jobs")]
#[case(&["grade", "nowhere", "--out", "out"], 1, "no file or folder nowhere")]
#[case(&["grade", "class", "--out", "class"], 1, "never changed")]
#[case(&["grade", "class", "--out", "out", "--course", "none.toml"], 1, "none.toml")]
#[case(&["grade", "course.toml", "--out", "out"], 1, "neither a folder nor a zip")]
fn a_bad_call_says_what_is_wrong(
    #[case] arguments: &[&str],
    #[case] status: i32,
    #[case] message: &str,
) {
    let desk = Desk::new();
    desk.submit("s", &Solution::model());
    desk.grader().args(arguments).assert().code(status).stderr(contains(message));
}

#[test]
fn a_missing_rustc_says_how_to_get_one() {
    let desk = Desk::new();
    desk.submit("s", &Solution::model());
    let mut grader = desk.grader();
    grader.env("PATH", "").env_remove("RUSTC").args(["grade", "class", "--out", "out"]);
    grader.assert().code(1).stderr(contains("rustup.rs"));
}

#[test]
fn a_first_run_without_the_network_says_so() {
    let desk = Desk::new();
    desk.submit("s", &Solution::model());
    let mut grader = desk.grader();
    grader
        .env("SCRABBLE_GRADER_CACHE", desk.path("cache"))
        .env("CARGO_HOME", desk.path("cargo"))
        .env("CARGO_NET_OFFLINE", "true");
    grader
        .args(["grade", "class", "--out", "out"])
        .assert()
        .code(1)
        .stderr(contains("first run needs the network"));
    assert!(!desk.path("out/results.json").exists());
}
