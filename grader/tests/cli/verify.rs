//! `grader new` and `grader verify`.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::Workdir;

const MODEL: &str = "pub fn larger(one: u32, other: u32) -> u32 {\n    if one > other && one != 0 { one } else { other.saturating_add(0) }\n}\n";
const HIDDEN: &str =
    "#[test]\nfn first() {\n    assert_eq!(sample::larger(2_000_000, 1_000_000), 2_000_000);\n}\n";

fn assignment() -> Workdir {
    let dir = Workdir::bare();
    let settings = "format = 1\nhidden = ['tests/hidden.rs']";
    dir.assign(
        "edition = \"2024\"",
        &[("src/lib.rs", MODEL), ("tests/hidden.rs", HIDDEN), ("assignment.toml", settings)],
    );
    dir
}

#[rstest]
#[case::template(&[], &[])]
#[ignore = "slow: it marks every known mistake of a built-in assignment"]
#[case::board(&["--from", "board"], &["--no-mutants"])]
#[ignore = "slow: it marks every known mistake of a built-in assignment"]
#[case::scrabble(&["--from", "scrabble"], &["--no-mutants"])]
fn what_new_writes_is_fit_to_set(#[case] from: &[&str], #[case] flags: &[&str]) {
    let dir = Workdir::bare();
    dir.grader().args(["new", "mine"]).args(from).assert().success();
    let verified = dir.grader().args(["verify", "mine"]).args(flags).assert().success();
    verified.stdout(contains("named as itself").and(contains("advice").not()));
    dir.grader().args(["new", "mine"]).assert().code(1).stderr(contains("not empty"));
}

#[test]
#[ignore = "slow: it marks every known mistake of a built-in assignment"]
fn a_variant_is_fit_to_set() {
    let dir = Workdir::bare();
    let new = ["new", "mine", "--from", "scrabble", "--variant", "a-name-for-one-term"];
    dir.grader().args(new).assert().success();
    let verified = dir.grader().args(["verify", "mine", "--no-mutants"]).assert().success();
    verified.stdout(contains("is fit to set"));
}

#[test]
fn changes_that_survive_are_advice_with_their_lines() {
    let run = assignment().grader().args(["verify", "assignment"]).assert().success();
    insta::assert_snapshot!(String::from_utf8_lossy(&run.get_output().stdout));
}

#[test]
fn an_import_that_cannot_be_narrowed_is_pointed_out() {
    let dir = assignment();
    dir.write("assignment/src/lib.rs", format!("pub use std::cmp::*;\n{MODEL}"));
    let test = "use sample::*;\n#[test] fn second() { assert_eq!(larger(1, 2), max(1, 2)); }";
    dir.write("assignment/tests/public.rs", test);
    let run = dir.grader().args(["verify", "assignment", "--no-mutants"]).assert().success();
    run.stdout(contains("Import each item by its name:").and(contains("tests/public.rs")));
}

#[rstest]
#[case::test_that_anything_passes(
    "tests/free.rs",
    "#[test] fn free() {}",
    "It passes Test 1 (free)"
)]
#[case::starter_is_the_model("starter/lib.rs", MODEL, "src/lib.rs has the body of `larger`")]
#[case::solution_in_the_sheet("README.md", MODEL, "README.md has the body of `larger`")]
#[case::copy_of_a_hidden_test(
    "tests/old.rs",
    HIDDEN,
    "tests/old.rs has what is in the hidden tests/hidden.rs"
)]
#[case::mistake_is_missed(
    "mistakes/first.rs",
    "//! Name\n//! Hint\npub fn larger(one: u32, _: u32) -> u32 { one }",
    "mistakes/first.rs is not caught"
)]
#[case::mistake_does_not_compile(
    "mistakes/bad.rs",
    "//! Name\n//! Hint\npub fn larger(_: u32, _: u32) -> u32 { true }",
    "does not compile in the model"
)]
#[case::model_loses_style(
    "assignment.toml",
    "format = 1\nhidden = ['tests/hidden.rs']\n[style]\ncomments = 1\nexplain = ['larger']",
    "needs a comment"
)]
#[case::model_depends_on_chance(
    "comparisons/chance.rs",
    "pub fn inputs(_: &mut grader::Random) -> Vec<u32> { vec![1] }\n\
     pub fn observe(one: u32) -> (u32, std::time::SystemTime) { (sample::larger(one, 0), std::time::SystemTime::now()) }",
    "The model does not always earn full marks"
)]
fn an_unfit_assignment_is_told_why(#[case] file: &str, #[case] text: &str, #[case] reason: &str) {
    let dir = assignment();
    dir.write(&format!("assignment/{file}"), text);
    dir.grader()
        .args(["verify", "assignment"])
        .assert()
        .code(1)
        .stdout(contains(reason))
        .stderr(contains("not fit to set"));
}

#[test]
fn two_mistakes_that_behave_alike_cannot_both_be_named() {
    let dir = assignment();
    for name in ["a", "b"] {
        dir.write(
            &format!("assignment/mistakes/{name}.rs"),
            "//! Name\n//! Hint\npub fn larger(_: u32, other: u32) -> u32 { other }",
        );
    }
    dir.grader()
        .args(["verify", "assignment"])
        .assert()
        .code(1)
        .stdout(contains("mistakes/b.rs is named as a"));
}
