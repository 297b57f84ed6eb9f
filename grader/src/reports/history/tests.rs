//! Invented classes are added to a history, one run after another.

use jiff::Timestamp;
use rstest::rstest;
use serde_json::{from_value, json};

use super::MarkHistory;
use crate::course::Penalty;
use crate::marking::{Marked, PenaltyMark};
use crate::platforms::intake::Person;
use crate::reports::Conditions;
use crate::reports::fixtures::{by, decided, marked};

const SET: &str = "[[override]]\nstudent = 'ash'\ntest = 2\nmarks = 1\nreason = 'Close.'\n\
                   by = 'Ann'\nat = '2027-01-20T10:00:00Z'\n";
const SAVED: &str = "[[override]]\nstudent = 'ash'\nsaved_comment = 'long'\n\
                     [[comment]]\nname = 'long'\ntext = 'Too long.'\n";

/// A history whose runs are a minute apart. It is stored between them.
struct Runs {
    stored: String,
    conditions: Conditions,
    count: i64,
    was_saved: bool,
}

impl Runs {
    fn new() -> Self {
        let stored = serde_json::to_string(&MarkHistory::default()).unwrap();
        Self { stored, conditions: Conditions::default(), count: 0, was_saved: false }
    }

    /// What the run prints.
    fn run(&mut self, class: Vec<Marked>, entries: &str) -> String {
        let (results, overrides) = decided(class, entries);
        self.count += 1;
        let now = Timestamp::from_second(1_800_000_000 + 60 * self.count).unwrap();
        let mut history = self.history();
        let changes = history.add(&results.submissions, &overrides, &self.conditions, now);
        self.was_saved = history.is_unsaved;
        if self.was_saved {
            self.stored = serde_json::to_string(&history).unwrap();
        }
        changes.lines().join("\n")
    }

    fn history(&self) -> MarkHistory {
        serde_json::from_str(&self.stored).unwrap()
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
    assert_eq!(runs.run(ash(), SET), "No mark has changed since the last run.");
    assert!(!runs.was_saved);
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

/// Team 1 earns 4, and team 2 earns 2.
fn teams(members: [&str; 2]) -> Vec<Marked> {
    let person = |name: &str| Person {
        name: name.into(),
        username: name.to_lowercase(),
        ..Person::default()
    };
    let team = |(id, tests, names): (&str, &str, &str)| Marked {
        people: names.split(' ').map(person).collect(),
        ..marked(id, tests)
    };
    [("team-1", "++", members[0]), ("team-2", "+.", members[1])].map(team).into()
}

#[rstest]
#[case::moved(["Ada", "Cy Bo"], "Bo, 4/4 to 2/4: moved from team-1 to team-2.")]
#[case::left(["Ada", "Cy"], "Bo, was 4/4: no longer in team-1.")]
#[case::joined(["Ada Bo", "Cy Di"], "Di, 2/4: now in team-2.")]
fn a_change_of_group_is_a_change_of_mark(#[case] members: [&str; 2], #[case] line: &str) {
    let mut runs = Runs::new();
    runs.run(teams(["Ada Bo", "Cy"]), "");
    assert_eq!(
        runs.run(teams(members), ""),
        format!("1 mark changed since the last run:\n  {line}")
    );
    assert_eq!(runs.run(teams(members), ""), "No mark has changed since the last run.");
    assert_eq!(runs.history().of("team-2").len(), 1);
}

#[test]
fn a_members_history_has_only_their_own_marks() {
    let mut runs = Runs::new();
    let own = "[[override]]\nstudent = 'bo'\ndeduct = 1\nreason = 'Absent.'\n";
    runs.run(teams(["Ada Bo", "Cy"]), "");
    runs.run(teams(["Ada", "Cy Bo"]), "");
    let printed = runs.run(teams(["Ada", "Cy Bo"]), own);
    assert!(
        printed.starts_with("1 mark") && printed.contains("2/4 to 1/4: the decision"),
        "{printed}"
    );
    let printed = runs.run(teams(["Ada", "Cy Bo"]), "");
    assert!(printed.starts_with("1 mark") && printed.contains("Bo, 1/4 to 2/4"), "{printed}");

    let lines = runs.history().student_lines("bo").unwrap().unwrap();
    let marks = lines[1..]
        .iter()
        .map(|line| line.split("UTC  ").nth(1).unwrap().split(':').next().unwrap());
    assert_eq!(Vec::from_iter(marks), ["4/4", "4/4 to 2/4", "2/4 to 1/4", "1/4 to 2/4"]);
    assert!(runs.history().class_lines().contains(&"    Bo, 4/4 to 2/4".to_string()));
}

#[rstest]
#[case::alone(["Cy", "Ada Bo"], false)]
#[case::beside_one_who_stays(["Ada Cy", "Bo"], true)]
fn a_newcomer_is_not_named_beside_a_groups_old_mark(
    #[case] members: [&str; 2],
    #[case] has_a_line: bool,
) {
    let (mut runs, mut class) = (Runs::new(), teams(members));
    runs.run(teams(["Ada Bo", "Cy"]), "");
    class[0].name = members[0].into();
    late(&mut class[0]);
    let printed = runs.run(class, "");
    assert_eq!(printed.contains("  team-1, 4/4 to 3/4"), has_a_line, "{printed}");
    let all = printed + &runs.history().class_lines().join("\n");
    assert!(all.contains("Cy, 2/4 to 3/4") && !all.contains("Cy (team-1)"), "{all}");
}

#[test]
fn a_comment_is_charged_to_no_one_of_its_lines() {
    let on = |line: u8| {
        format!(
            "[[override]]\nstudent = 'ash'\ncomment = 'Long.'\ndeduct = 1\nfile = 'sum.rs'\nline = {line}\n"
        )
    };
    let mut runs = Runs::new();
    runs.run(ash(), "");
    assert!(runs.run(ash(), &on(2)).ends_with("\"A comment, which costs 1: Long\" took effect."));
    assert_eq!(runs.run(ash(), &(on(2) + &on(1))), "No mark has changed since the last run.");
}
