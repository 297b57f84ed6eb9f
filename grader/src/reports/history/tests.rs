//! Invented classes are added to a history, one run after another.

use std::fs;
use std::path::Path;

use jiff::Timestamp;
use rstest::rstest;
use serde_json::{from_value, json};
use tempfile::TempDir;

use super::MarkHistory;
use crate::course::Penalty;
use crate::marking::{Marked, PenaltyMark};
use crate::reports::Conditions;
use crate::reports::fixtures::{by, decided, marked};

const SET: &str = "[[override]]\nstudent = 'ash'\ntest = 2\nmarks = 1\nreason = 'Close.'\n\
                   by = 'Ann'\nat = '2027-01-20T10:00:00Z'\n";
const SAVED: &str = "[[override]]\nstudent = 'ash'\nsaved_comment = 'long'\n\
                     [[comment]]\nname = 'long'\ntext = 'Too long.'\n";

/// An output folder, whose runs are a minute apart.
struct Runs {
    folder: TempDir,
    conditions: Conditions,
    count: i64,
}

impl Runs {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), conditions: Conditions::default(), count: 0 }
    }

    /// What the run prints.
    fn run(&mut self, class: Vec<Marked>, entries: &str) -> String {
        let (results, overrides) = decided(class, entries);
        self.count += 1;
        let now = Timestamp::from_second(1_800_000_000 + 60 * self.count).unwrap();
        let mut history = MarkHistory::load_or_set_aside(self.folder.path()).unwrap();
        let changes = history.add(&results.submissions, &overrides, &self.conditions, now);
        history.save(self.folder.path()).unwrap();
        let json = serde_json::to_vec(&results).unwrap();
        fs::write(self.folder.path().join("results.json"), json).unwrap();
        changes.lines().join("\n")
    }

    fn history(&self) -> MarkHistory {
        MarkHistory::load(self.folder.path()).unwrap()
    }

    fn file(&self) -> std::path::PathBuf {
        self.folder.path().join("mark-history.json")
    }
}

fn ash() -> Vec<Marked> {
    vec![marked("ash", "+.")]
}

fn late(marked: &mut Marked) {
    let (percent, marks) = (25.into(), 1.into());
    marked.penalties.push(PenaltyMark { rule: Penalty::Late, percent, marks, reason: "".into() });
    marked.times.due = Some("2027-01-15 17:00:00 UTC".into());
}

#[test]
fn a_first_run_says_nothing_and_the_same_again_writes_nothing() {
    let mut runs = Runs::new();
    assert_eq!(runs.run(ash(), SET), "");
    let spaced = fs::read_to_string(runs.file()).unwrap() + " ";
    fs::write(runs.file(), &spaced).unwrap();
    assert_eq!(runs.run(ash(), SET), "No mark has changed since the last run.");
    assert_eq!(fs::read_to_string(runs.file()).unwrap(), spaced);
}

#[rstest]
#[case::work(|one: &mut Marked| *one = marked("ash", "++"), "4/4: the work changed; test 2 now passes")]
#[case::weights(
    |one: &mut Marked| (one.tests[0].marks, one.tests[0].max, one.max) = (3.into(), 3.into(), 5.into()),
    "3/5: the weights changed"
)]
#[case::lateness(late, "1/4: the due date changed; the penalty for late work went from 0% to 25%")]
fn a_change_in_the_marks_is_explained(#[case] change: fn(&mut Marked), #[case] expected: &str) {
    let (mut runs, mut class) = (Runs::new(), ash());
    runs.run(class.clone(), "");
    change(&mut class[0]);
    let expected = format!("1 mark changed since the last run:\n  ash, 2/4 to {expected}.");
    assert_eq!(runs.run(class, ""), expected);
}

#[test]
fn marks_moved_between_areas_of_style_are_a_change_of_weights() {
    let (mut runs, mut class) = (Runs::new(), ash());
    let mut with = |names: u8| {
        let areas = json!([
            {"area": "names", "marks": names, "max": names},
            {"area": "comments", "marks": 0, "max": 3 - names},
        ]);
        class[0].style = from_value(json!({"marks": names, "max": 3, "areas": areas})).unwrap();
        runs.run(class.clone(), "")
    };
    with(1);
    assert!(with(2).ends_with(": the weights changed."));
}

#[test]
fn a_long_list_of_causes_is_cut_short() {
    let (mut runs, mut class) = (Runs::new(), vec![marked("ash", ".+")]);
    runs.run(ash(), "");
    late(&mut class[0]);
    let printed = runs.run(class, "");
    assert!(
        printed.contains("test 1 now fails; and 2 more causes.\n  `grader history`"),
        "{printed}"
    );
}

#[test]
fn the_same_work_that_fares_differently_is_put_down_to_what_changed() {
    let (mut runs, mut class) = (Runs::new(), ash());
    runs.run(class.clone(), "");
    runs.conditions.assignment = "corrected".into();
    class[0].tests = marked("ash", "..").tests;
    assert!(runs.run(class, "").ends_with("0/4: the assignment changed; test 1 now fails."));
}

#[rstest]
#[case::made("", SET, r#"2/4 to 3/4: the decision "Test 2 is set to 1" by Ann took effect."#)]
#[case::withdrawn(SET, &format!("{SET}withdrawn = {{ by = 'Bo' }}"), "by Ann was withdrawn by Bo.")]
#[case::deleted(SET, "", "by Ann no longer applies.")]
#[case::disputed(
    SET,
    &format!("{SET}{}", SET.replace("marks = 1", "marks = 2").replace("Ann", "Bo")),
    r#"3/4 to 2/4 (not final): the decision "Test 2 is set to 1" by Ann is in conflict with another."#
)]
#[case::reworded(
    &format!("{SAVED}deduct = 1"),
    &format!("{SAVED}deduct = 0.5\nby = 'Bo'"),
    r#"1/4 to 1.5/4: a saved comment was changed by Bo to "A comment, which costs 0.5: Too long"."#
)]
#[case::free_comment("", SAVED, "No mark has changed since the last run.")]
fn a_decision_is_named(#[case] before: &str, #[case] after: &str, #[case] expected: &str) {
    let mut runs = Runs::new();
    runs.run(ash(), before);
    let printed = runs.run(ash(), after);
    assert!(printed.ends_with(expected), "{printed}");
}

#[test]
fn thousands_of_changes_are_a_few_lines() {
    let class: Vec<Marked> = (0..2000).map(|n| marked(&format!("s{n}"), "+.")).collect();
    let own = |n| format!("[[override]]\nstudent = 's{n}'\ntotal = 0.{n}\nreason = 'Agreed.'\n");
    let entries = SET.replace("ash", "*") + &(11..31).map(own).collect::<String>();
    let mut runs = Runs::new();
    runs.run(class.clone(), "");
    let printed = runs.run(class, &entries);
    let lines: Vec<&str> = printed.lines().collect();
    assert_eq!(lines[0], "2000 marks changed since the last run:");
    assert!(lines[1].starts_with("  1980 marks (s0, s1, s2 and 1977 more), by +1: the decision"));
    assert_eq!(lines[13..], ["  and 9 more.", "  `grader history` lists them all."]);
    assert!(runs.history().class_lines().contains(&"    s1999, 2/4 to 3/4".to_string()));
}

#[test]
fn a_history_follows_its_student_through_renaming_leaving_and_coming_back() {
    let mut runs = Runs::new();
    runs.conditions.time_zone = Some("America/New_York".into());
    runs.run(vec![by("Ada Ash", marked("submission_1", "+."))], "");
    runs.run(vec![by("Ada Ash", marked("submission_7", ".+"))], "");
    let printed = runs.run(vec![by("Bo Elm", marked("submission_7", "++"))], "");
    assert!(printed.contains("Bo Elm (submission_7), 4/4: first marked."), "{printed}");
    assert_eq!(runs.history().of("submission_7").len(), 1);
    assert!(runs.history().student_lines("Ash, Ada").unwrap().is_some());
    runs.run(vec![by("Ada Ash", marked("submission_9", ".+"))], "");
    let lines = runs.history().student_lines("ada@example.edu").unwrap().unwrap();
    insta::assert_snapshot!(lines.join("\n"), @r"
    Ada Ash (submission_9)
      2027-01-15 03:01:00 EST  2/4: first marked.
      2027-01-15 03:02:00 EST  still 2/4: the work changed; test 2 now passes; test 1 now fails.
      2027-01-15 03:03:00 EST  was 2/4: taken out of the results.
      2027-01-15 03:04:00 EST  2/4: back in the results.
    ");
}

#[test]
fn a_damaged_history_is_set_aside_and_the_last_results_stand_in() {
    let mut runs = Runs::new();
    runs.run(ash(), SET);
    for (number, damage) in [(1, "{\"format\": 1, \"stud"), (2, "")] {
        fs::write(runs.file(), damage).unwrap();
        let error = MarkHistory::load(runs.folder.path()).err().unwrap();
        assert!(error.to_string().contains("mark-history.json is damaged"), "{error}");
        assert_eq!(runs.run(ash(), SET), "No mark has changed since the last run.");
        let aside = runs.folder.path().join(format!("mark-history.damaged-{number}.json"));
        assert_eq!(fs::read_to_string(aside).unwrap(), damage);
        assert_eq!(runs.history().of("ash").len(), 1);
    }
}

#[test]
fn a_newer_graders_history_is_left_alone() {
    let runs = Runs::new();
    fs::write(runs.file(), "{\"format\": 2}").unwrap();
    let error = MarkHistory::load_or_set_aside(runs.folder.path()).err().unwrap();
    assert!(error.to_string().contains("newer grader") && runs.file().exists(), "{error}");
}

#[test]
fn a_released_folder_starts_from_its_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-75e44eb/out");
    let lines = MarkHistory::load(&folder).unwrap().student_lines("compares-sets").unwrap();
    assert_eq!(lines.unwrap()[1], "  Earlier  16.23/20.25: the mark when this history began.");
}
