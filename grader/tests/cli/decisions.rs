//! Decisions stay with their tests, their work and their people, through the whole program.

use predicates::str::contains;

use crate::support::{Results, Workdir};

const MODEL: &str = "pub fn one() -> u8 {\n    1\n}\npub fn two() -> u8 {\n    2\n}\n";
const TESTS: &str = "#[test]\nfn b() {\n    assert_eq!(sample::one(), 1);\n}\n\
                     #[test]\nfn c() {\n    assert_eq!(sample::two(), 2);\n}\n";

/// `team-1` has both tests right, and `team-2` only the first.
fn teams(settings: &str) -> Workdir {
    let dir = Workdir::bare();
    dir.set(&format!("assignment = 'assignment'\n{settings}"));
    dir.assign("edition = '2024'", &[("src/lib.rs", MODEL), ("tests/all.rs", TESTS)]);
    dir.write("class/team-1/lib.rs", MODEL);
    dir.write("class/team-2/lib.rs", MODEL.replace("    2", "    panic!(\"no\")"));
    dir
}

fn decide(dir: &Workdir, file: &str, entries: &[&str]) {
    let entry = |keys: &&str| format!("[[override]]\n{}\n", keys.replace(", ", "\n"));
    dir.write(file, format!("format = 1\n{}", entries.iter().map(entry).collect::<String>()));
}

fn marks(results: &Results, id: &str) -> String {
    let tests = results.of(id)["tests"].as_array().unwrap().iter();
    let marks = tests.map(|test| format!("{}={}", test["title"].as_str().unwrap(), test["marks"]));
    let held = (results.of(id)["provisional"] == true).then(|| "held".to_string());
    marks.chain(held).collect::<Vec<_>>().join(" ")
}

#[test]
fn decisions_and_weights_follow_a_test_that_is_renamed_and_so_moves() {
    let dir = teams("[marks]\ntests = [1, 2]");
    decide(&dir, "overrides.toml", &["student = 'team-2', test = 2, marks = 0.5, reason = 'Near'"]);
    assert_eq!(marks(&dir.grade(), "team-2"), "b=1.0 c=0.5");

    dir.edit("assignment/tests/all.rs", "fn c()", "fn a()");
    let run = || dir.grader().args(["grade", "class", "--out", "out"]).assert();
    run().code(1).stderr(contains("tests = { \"b\" = 1, \"a\" = 2 }"));
    dir.edit("course.toml", "[1, 2]", "{ c = 2 }");
    run().code(1).stderr(contains("course.toml, line 5: no test has the title \"c\""));
    dir.edit("course.toml", "{ c = 2 }", "{ a = 2 }");
    assert_eq!(marks(&dir.grade(), "team-2"), "a=0.5 b=1.0");
}

#[test]
fn a_member_s_decision_is_in_their_own_rows_and_feedback_alone() {
    let dir = teams("[submissions]\nroster = 'roster.csv'\ngradebook = 'export.csv'");
    let rows = "ada,Ada Quill,Team 1\nbo,Bo Fir,Team 1\ncy,Cy Elm,Team 2\n";
    dir.write("roster.csv", format!("Username,Name,Group\n{rows}"));
    dir.write("export.csv", format!("Username,Name,Group,Lab [Total Pts: 2]\n{rows}"));
    decide(&dir, "overrides.toml", &["student = 'bo', deduct = 1.5, reason = 'Was away'"]);
    assert_eq!(dir.grade().ids(), ["team-1", "team-1/bo", "team-2"]);

    let cells = |file: &str, heading: &str| -> Vec<String> {
        let text = dir.read(file);
        let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
        let column = table.headers().unwrap().iter().position(|own| own.starts_with(heading));
        table.records().map(|row| row.unwrap()[column.unwrap()].to_string()).collect()
    };
    assert_eq!(cells("out/blackboard-import.csv", "Lab"), ["2", "0.5", "1"]);
    assert_eq!(cells("out/grades.csv", "total"), ["2", "0.5", "1"]);
    assert_eq!(cells("out/mail-merge.csv", "total"), ["2", "0.5", "1"]);
    let is_told = |page: &str| dir.read(&format!("out/feedback/{page}.txt")).contains("Was away");
    assert_eq!(["team-1", "team-1_bo"].map(is_told), [false, true]);

    dir.grader().args(["appeal", "out", "bo", "--out", "bo.html"]).assert().success();
    assert!(dir.read("bo.html").contains("Was away"));
    dir.grader().args(["recheck", "out", "bo.html"]).assert().success();
}

#[test]
fn a_typed_entry_that_is_merged_after_a_resubmission_holds_the_mark() {
    let dir = teams("");
    let copy = |to: &str| {
        dir.tree("out").iter().for_each(|(name, bytes)| dir.write(&format!("{to}/{name}"), bytes));
    };
    dir.grade();
    copy("early");
    dir.write("class/team-2/lib.rs", "");
    dir.grade();
    copy("late");
    let merged = |folder: &str, total: &str| {
        let entry = format!("student = 'team-2', total = {total}, reason = 'Agreed'");
        decide(&dir, &format!("{folder}/overrides.toml"), &[&entry]);
        let run = dir.grader().args(["merge", "out", folder]).assert().success();
        let results = dir.results("out");
        let is_said = String::from_utf8_lossy(&run.get_output().stdout).contains("1 mark is held");
        assert_eq!(results.of("team-2")["provisional"], is_said);
        (results.total("team-2"), is_said)
    };
    assert_eq!(merged("early", "2"), (0.0, true));
    assert_eq!(merged("late", "1"), (1.0, false));
}

#[test]
fn a_typed_decision_stays_with_its_work_in_a_new_output_folder() {
    let dir = Workdir::new();
    let model = "pub fn one() -> u8 { 1 }\n#[test]\nfn is_one() { assert_eq!(one(), 1); }";
    dir.assign("", &[("src/lib.rs", model)]);
    dir.write(
        "overrides.toml",
        "format = 1\n[[override]]\nstudent = 'ada'\ntotal = 0.5\nreason = 'Close.'",
    );
    for (answer, total, is_held) in [("2", 0.5, false), ("2", 0.5, false), ("1", 1.0, true)] {
        let _ = std::fs::remove_dir_all(dir.path("out"));
        dir.write("class/ada/lib.rs", format!("pub fn one() -> u8 {{ {answer} }}"));
        let results = dir.grade_assignment();
        assert_eq!((results.total("ada"), !results.holds("ada").is_empty()), (total, is_held));
    }
}
