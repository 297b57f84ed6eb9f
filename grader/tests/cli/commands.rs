//! The commands themselves: what they print, and how they end.

use predicates::str::contains;
use rstest::rstest;

use crate::support::{Solution, Workdir, zip};

/// What it makes of its samples is held by `wording::the_demo`.
#[test]
fn the_demo_has_a_course_file_of_its_own() {
    let dir = Workdir::new();
    dir.grader().env("PATH", "").env_remove("RUSTC").arg("demo").assert().code(1);
    let made = dir.read("grader-demo/course.toml");
    assert!(made.contains("\nsecret = ") && !made.contains("a-secret-for-tests"), "{made}");
}

#[test]
fn init_draws_a_new_secret_and_never_replaces_one() {
    let dir = Workdir::bare();
    dir.grader().arg("init").assert().success();
    dir.grader().args(["init", "other"]).assert().success();
    let first = dir.read("course.toml");
    assert_ne!(first, dir.read("other/course.toml"));
    dir.grader().arg("init").assert().code(1).stderr(contains("exists already"));
    assert_eq!(first, dir.read("course.toml"));
}

#[test]
fn with_no_course_file_one_is_made_in_the_output_and_used_again() {
    let dir = Workdir::light("");
    std::fs::remove_file(dir.path("course.toml")).unwrap();
    dir.submit("s", &Solution::model());
    dir.grade_with(&["class", "--assignment", "light"]);
    let made = dir.read("out/course.toml");
    assert!(dir.grade().printed.contains("(0 run now)"));
    assert_eq!(made, dir.read("out/course.toml"));
}

#[test]
fn one_submission_is_told_from_a_class() {
    let dir = Workdir::with_evidence("");
    let model = Solution::model();
    dir.put("flat/", &model);
    dir.put("crate/src/", &model);
    dir.write("crate/tests/public/main.rs", "");
    dir.write("one.zip", zip(model.files("a1/src/")));
    dir.write("two.zip", zip([model.files("class/x/"), model.files("class/y/")].concat()));
    for (path, ids) in [
        ("flat", &["flat"][..]),
        ("crate", &["crate"]),
        ("one.zip", &["one"]),
        ("two.zip", &["x", "y"]),
    ] {
        let results = dir.grade_with(&[path, "--fresh"]);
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
    let dir = Workdir::light("");
    dir.submit("s", &Solution::model());
    dir.grader().args(arguments).assert().code(status).stderr(contains(message));
}

#[test]
fn a_missing_rustc_says_how_to_get_one() {
    let dir = Workdir::new();
    dir.submit("s", &Solution::model());
    let mut grader = dir.grader();
    grader.env("PATH", "").env_remove("RUSTC").args(["grade", "class", "--out", "out"]);
    grader.assert().code(1).stderr(contains("rustup.rs"));
}

#[test]
fn a_first_run_without_the_network_says_so() {
    let dir = Workdir::new();
    dir.submit("s", &Solution::model());
    let mut grader = dir.grader();
    grader
        .env("SCRABBLE_GRADER_CACHE", dir.path("cache"))
        .env("CARGO_HOME", dir.path("cargo"))
        .env("CARGO_NET_OFFLINE", "true");
    grader
        .args(["grade", "class", "--out", "out"])
        .assert()
        .code(1)
        .stderr(contains("first run needs the network"));
    assert!(!dir.path("out/results.json").exists());
}
