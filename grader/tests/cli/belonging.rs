//! A course file, its overrides and an output folder belong to one assignment.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::platforms::DUE;
use crate::second_run::{HALF, course, hand_in, totals};
use crate::support::Workdir;

const ZERO: &str = "format = 1\n[[override]]\nstudent = 'ash'\ntotal = 0\nreason = 'Copied.'\n";

fn run(dir: &Workdir, command: &str) -> Assert {
    dir.grader().args(command.split(' ')).assert()
}

fn refused(dir: &Workdir, command: &str, file: &str) {
    let said = contains(format!("{file} belongs to")).and(contains("grader init NEW-FOLDER"));
    run(dir, command).code(1).stderr(said);
}

/// `assignment/` is one week's, and `next/` is the same crate with other tests.
fn two_weeks() -> Workdir {
    let dir = course("");
    dir.tree("assignment")
        .iter()
        .for_each(|(name, bytes)| dir.write(&format!("next/{name}"), bytes));
    dir.write("next/tests/all.rs", "#[test] fn two() { assert_eq!(sample::sum::double(2), 4) }");
    hand_in(&dir, "class/ash/", HALF);
    dir
}

#[test]
fn the_next_week_takes_nothing_of_the_last() {
    let dir = two_weeks();
    refused(&dir, "grade class --out new --assignment next", "course.toml");

    // These two name no assignment.
    dir.set(DUE);
    dir.write("overrides.toml", ZERO);
    run(&dir, "grade class --out out --assignment assignment").success();
    let before = dir.tree("out");
    refused(&dir, "grade class --out out --assignment next", "out");
    refused(&dir, "grade class --out out --assignment next --fresh", "out");
    assert!(dir.tree("out") == before);
    refused(&dir, "grade class --out new --assignment next", "course.toml");
    refused(&dir, "gradescope next.zip --assignment next", "course.toml");
    dir.set(&format!("assignment = 'next'\n{DUE}"));
    refused(&dir, "grade class --out new", "course.toml");
    dir.set("assignment = 'next'");
    refused(&dir, "grade class --out new", "overrides.toml");

    run(&dir, "init week2 --assignment next").success();
    run(&dir, "grade class --out week2/out --course week2/course.toml").success();
    assert_eq!(dir.results("week2/out").of("ash")["overrides"], serde_json::json!([]));
}

#[test]
fn one_that_is_moved_or_corrected_is_still_the_same() {
    let dir = two_weeks();
    dir.set("");
    run(&dir, "grade class --out out --assignment assignment").success();
    fs::rename(dir.path("assignment"), dir.path("moved")).unwrap();
    dir.edit("moved/tests/all.rs", "fn one()", "fn renamed()");
    run(&dir, "grade class --out out --assignment moved").success();
    assert_eq!(totals(&dir.results("out")), "ash 2");

    run(&dir, "grade class --out out --assignment next --same-assignment").success();
    run(&dir, "grade class --out out").success();
    assert_eq!(totals(&dir.results("out")), "ash 0");
}
