//! A test that asks for clippy, with bans.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::checker::checker;
use crate::support::Workdir;

const BODY: &str = "let mut best = *readings.first()?;";
const BANNED: &str = "let mut best = readings.iter().copied().max()?;";

#[test]
fn only_the_students_own_lines_count_and_they_cannot_silence_it() {
    let dir = Workdir::recipe("clippy");
    let given = "\npub fn given(n: i32) -> i32 {\n    return n;\n}\npub fn first(all: &Vec<i32>) -> i32 {\n    all[0]\n}\n";
    dir.write("assignment/src/lib.rs", dir.read("assignment/src/lib.rs") + given);
    dir.edit("assignment/assignment.toml", "hidden =", "provided = ['given']\nhidden =");
    let hiding = "#[cfg(clippy)] let mut best = *readings.first()?; #[cfg(not(clippy))] let mut best = readings.iter().copied().max()?;";
    dir.submit_edits("src/lib.rs", &[
        ("clean", BODY, "// Not max(), nor sort.\n    let mut best = *readings.first()?;"),
        ("strict", "/// The highest", "#![deny(clippy::pedantic, missing_docs)]\n/// The highest"),
        ("own_tests", "pub fn given", "#[cfg(test)] mod t { #[test] fn a() { [1].iter().max().unwrap(); } }\npub fn given"),
        ("banned", BODY, BANNED),
        ("allows", BODY, &format!("#![allow(clippy::all, warnings)] {BANNED}")),
        ("hides", BODY, hiding),
        ("a_type", BODY, &format!("use std::collections::BinaryHeap as H; let _ = H::<u8>::new(); {BODY}")),
        ("a_macro", "Some(best)", "dbg!(Some(best))"),
        ("denied", BODY, "if readings.is_empty() { return None; } let mut best = *readings.first().unwrap();"),
        ("copies", "Some(best)", "return Some(best);"),
        ("unwritten", "all[0]", "todo!()"),
        ("broken", "all[0]", "all"),
    ]);
    dir.write("class/allows/clippy.toml", "");
    dir.write(
        "class/allows/Cargo.toml",
        dir.read("assignment/Cargo.toml").replace("deny", "allow"),
    );
    dir.write("class/empty/src/lib.rs", "pub fn first() {}");
    let results = dir.grade_assignment();
    results.assert_failed(&[("clean", ""), ("strict", ""), ("own_tests", ""), ("empty", "12")]);
    for id in [
        "banned",
        "allows",
        "hides",
        "a_type",
        "a_macro",
        "denied",
        "copies",
        "unwritten",
        "broken",
    ] {
        results.assert_failed(&[(id, "2")]);
    }
    results.assert_told("banned", 2, &["1 message", "src/lib.rs:3", "write the loop yourself"]);
    assert!(!results.feedback("banned", 2).contains("force-warn"));
    assert_eq!(results.of("banned")["findings"][0]["line"], 3);
    assert_eq!(results.each("banned", "findings", "rule"), ["clippy"]);
    assert_eq!(results.each("banned", "penalties", "rule"), [""; 0]);

    dir.grader().args(["handout", "handout", "--assignment", "assignment"]).assert().success();
    dir.write("handout/clippy.toml", "");
    let check = |id: &str| {
        dir.write("handout/src/lib.rs", dir.read(&format!("class/{id}/src/lib.rs")));
        checker(&dir).assert().success()
    };
    check("allows").stdout(contains("write the loop yourself").and(contains("unneeded").not()));
    check("strict").stdout(contains("Clippy\n  Nothing to mend."));
}

#[rstest]
#[case::made("", "1")]
#[case::the_instructors("#![allow(unused_imports)]\npub fn one() -> u8 { todo!() }", "")]
fn to_keep_the_starters_allow_or_delete_it_is_the_same(
    #[case] starter: &str,
    #[case] failed: &str,
) {
    let dir = Workdir::new();
    dir.assign("", &[("src/lib.rs", "pub fn one() -> u8 { 1 }")]);
    dir.write("assignment/assignment.toml", "format = 1\n[[test]]\nclippy = true");
    if !starter.is_empty() {
        dir.write("assignment/starter/src/lib.rs", starter);
    }
    dir.grader().args(["handout", "handout", "--assignment", "assignment"]).assert().success();
    let given = dir.read("handout/src/lib.rs");
    let line = given.lines().find(|line| line.starts_with("#![allow(")).unwrap();
    let work = "use std::fmt;\npub fn one() -> u8 { 1 }";
    dir.write("class/keeps/lib.rs", format!("{line}\n{work}"));
    dir.write("class/deletes/lib.rs", work);
    dir.grade_assignment().assert_failed(&[("keeps", failed), ("deletes", failed)]);
}

#[rstest]
#[case("disalowed-methods = []", "disalowed-methods")]
#[case("disallowed-methods = ['std::vec::Vec::sort']", "bans `std::vec::Vec::sort`")]
#[case("disallowed-methods = ['regex::Regex::new', { path = 'Vec::push' }]", "bans `Vec::push`")]
fn settings_that_clippy_cannot_use_stop_the_run(#[case] settings: &str, #[case] said: &str) {
    let dir = Workdir::recipe("clippy");
    dir.write("assignment/clippy.toml", settings);
    dir.grader().args(["verify", "assignment"]).assert().code(1).stderr(contains(said));
}
