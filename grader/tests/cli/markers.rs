//! Several markers, each with a copy of the output folder. The review page has tests in a browser.

use std::fs;

use predicates::str::contains;
use rstest::rstest;

use crate::support::Workdir;

const MODEL: &str = "pub fn double(number: u32) -> u32 {\n    number * 2\n}\n";
const TEST: &str = "#[test]\nfn doubles() {\n    assert_eq!(sample::double(3), 6);\n}\n";

fn copy_folder(dir: &Workdir, to: &str) {
    dir.tree("out").into_iter().for_each(|(name, bytes)| dir.write(&format!("{to}/{name}"), bytes));
}

fn marked(student: &str, marks: u32, by: &str) -> String {
    format!(
        "[[override]]\nstudent = '{student}'\ncriterion = 'Design'\nmarks = {marks}\nby = '{by}'\n"
    )
}

#[test]
fn copies_are_merged_and_the_gradebook_follows_with_no_build() {
    let dir = Workdir::bare();
    dir.set("[submissions]\ngradebook = 'export.csv'");
    let criterion = "format = 1\n[[criterion]]\nname = 'Design'\nmarks = 4";
    dir.assign(
        "",
        &[("src/lib.rs", MODEL), ("tests/all.rs", TEST), ("assignment.toml", criterion)],
    );
    dir.write("export.csv", "Username,Lab [Total Pts: 5]\nada,\nben,\n");
    dir.write("class/ada/lib.rs", MODEL);
    dir.write("class/ben/lib.rs", MODEL.replace("* 2", "+ 2"));
    let results = dir.grade_assignment();
    assert!(
        results.printed.contains("Criteria are still to be marked for 2"),
        "{}",
        results.printed
    );
    let marks = || -> Vec<String> {
        let import = dir.read("out/blackboard-import.csv");
        let mut rows = csv::ReaderBuilder::new().flexible(true).from_reader(import.as_bytes());
        rows.records().map(|row| row.unwrap()[1].to_string()).collect()
    };
    assert_eq!(marks(), ["", ""]);

    copy_folder(&dir, "ann");
    dir.write(
        "ann/overrides.toml",
        format!("format = 1\n{}{}", marked("ada", 3, "Ann"), marked("ben", 1, "Ann")),
    );
    dir.write("bo.toml", format!("format = 1\n{}", marked("ben", 2, "Bo")));
    fs::rename(dir.path("assignment"), dir.path("gone")).unwrap();
    let merge =
        |others: &[&str]| dir.grader().env("PATH", "").args(["merge", "out"]).args(others).assert();

    dir.write("bad.toml", format!("format = 1\n{}", marked("ben", 9, "Cy")));
    merge(&["ann", "bad.toml"]).code(1).stderr(contains("bad.toml, line 2: 9 is more than the 4"));
    assert!(!dir.path("overrides.toml").exists());

    merge(&["ann", "bo.toml"])
        .success()
        .stdout(contains("ann: 2 new decisions"))
        .stdout(contains("1 conflict to settle"));
    assert_eq!(marks(), ["4", ""]);
    dir.edit("bo.toml", "by = 'Bo'", "by = 'Bo'\nwithdrawn = { by = 'Bo' }");
    merge(&["ann", "bo.toml"])
        .success()
        .stdout(contains("ann: 0 new"))
        .stdout(contains("There is no conflict."));
    assert_eq!(marks(), ["4", "1"]);

    // What a merge writes is what the next run writes.
    let merged = dir.read("out/results.json");
    fs::rename(dir.path("gone"), dir.path("assignment")).unwrap();
    dir.grade_assignment();
    assert_eq!(dir.read("out/results.json"), merged);

    dir.write("ann/overrides.toml", format!("format = 1\n{}", marked("ada", 0, "Ann")));
    let in_the_copy = dir.grader().args(["grade", "class", "--out", "ann"]).assert();
    in_the_copy.success().stderr(contains("ann is a copy, and keeps its own decisions"));
    assert_eq!(dir.results("ann").total("ada"), 1.0);

    // What she decides next is hers too, until it is merged.
    let instructors = dir.read("overrides.toml");
    dir.write("next.toml", format!("format = 1\n{}", marked("ben", 3, "Ann")));
    dir.grader().args(["merge", "ann", "next.toml"]).assert().success();
    assert_eq!((dir.results("ann").total("ben"), dir.read("overrides.toml")), (3.0, instructors));
    assert_eq!(dir.read("out/results.json"), merged);
}

#[rstest]
#[case::nothing("notes.txt", "out has no marks")]
#[case::a_release_s_folder("results.json", "cannot read out/results.json")]
#[case::damaged("store/class.json", "cannot read out/store/class.json. Run `grader grade`")]
fn a_folder_that_cannot_be_reviewed_says_why(#[case] file: &str, #[case] message: &str) {
    let dir = Workdir::bare();
    dir.write(&format!("out/{file}"), "{");
    dir.grader().args(["review", "out", "--port", "0"]).assert().code(1).stderr(contains(message));
}
