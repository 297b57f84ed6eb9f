//! Which overrides hold for whom, on invented marks: two tests of four marks each.

use std::path::Path;

use rstest::rstest;
use rust_decimal::Decimal;
use serde_json::{from_value, json};

use super::*;
use crate::course::Course;
use crate::overrides::Overrides;
use crate::platforms::intake::Student;

/// At the top of the overrides, this has Cy's mark held.
const HOLDING_CY: &str = "# Cy is held.";

/// They pass test 1, and fail test 2 with these mistakes. A late penalty takes one mark.
fn student(id: &str, mistakes: &[&str], is_late: bool) -> Marked {
    let test = |number: u32, mistakes: &[&str]| {
        let named = mistakes.iter().map(|id| json!({"id": id, "name": id, "hint": ""}));
        json!({
            "number": number, "title": "", "passed": mistakes.is_empty(), "max": 4,
            "marks": if mistakes.is_empty() { 4 } else { 0 }, "feedback": "", "reason": "",
            "mistakes": named.collect::<Vec<_>>(), "follows_from": [],
        })
    };
    let late = is_late.then(|| json!({"rule": "late", "percent": 12.5, "marks": 1, "reason": ""}));
    let marked = json!({
        "id": id, "name": "", "people": [], "status": "graded", "max": 8,
        "tests": [test(1, &[]), test(2, mistakes)], "style": {"marks": 0, "max": 0, "areas": []},
        "findings": [], "penalties": Vec::from_iter(late), "waived": [], "overrides": [],
        "compile_errors": [], "notes": [], "review": [], "fingerprint": "0123456789", "feedback_page": "",
    });
    from_value(marked).unwrap()
}

/// Each entry is its keys, parted by commas. Ada earns 7 (she is late), Ben 4 and Cy 4.
fn decide_with(
    settings: &str,
    top: &str,
    entries: &[&str],
) -> anyhow::Result<(Vec<Marked>, Vec<String>)> {
    let mut scheme = Course::with(settings).unwrap().marks;
    scheme.tests = vec![Decimal::from(4); 2];
    let entry =
        |keys: &&str| format!("[[override]]\nreason = 'Why'\n{}\n", keys.replace(", ", "\n"));
    let text = format!("format = 1\n{top}\n{}", entries.iter().map(entry).collect::<String>());
    let file = Overrides::parse(Path::new("o.toml"), &text, "", &scheme)?;
    let mut class = vec![
        student("ada", &[], true),
        student("ben", &["sets"], false),
        student("cy", &["sets", "order"], false),
    ];
    class[1].flag_about(Concern::Files, "one thing", "A file is odd.");
    if top == HOLDING_CY {
        class[2].flag_about(Concern::Held, "a doubt", "It may be wrong.");
    }
    let listed = |marked: &Marked| Student {
        id: marked.id.clone(),
        people: Vec::new(),
        attempts: Vec::new(),
    };
    let students: Vec<Student> = class.iter().map(listed).collect();
    let notices = ClassOverrides::of(&file, &students)?.apply(
        &scheme,
        &mut class,
        Extent::Whole { absent: &[] },
        &mut Seen::default(),
    )?;
    Ok((class, notices))
}

fn decide(entries: &[&str]) -> Vec<Marked> {
    decide_with("", "", entries).unwrap().0
}

fn totals(class: &[Marked]) -> String {
    let show = |marked: &Marked| {
        format!("{}{}", marked.total.unwrap(), if marked.provisional { "?" } else { "" })
    };
    class.iter().map(show).collect::<Vec<_>>().join(" ")
}

fn concerns(marked: &Marked) -> Vec<Concern> {
    marked.review.iter().map(|item| item.kind).collect()
}

#[rstest]
#[case::nothing(&[], "7 4 4")]
#[case::the_cap_comes_after_deductions(&["student = 'ada', cap = 6", "student = 'ada', deduct = 2"], "5 4 4")]
#[case::the_cap_binds(&["student = '*', cap = 5", "student = 'ada', deduct = 1.25"], "5 4 4")]
#[case::a_total_is_final(&["student = '*', cap = 1", "student = '*', deduct = 1", "student = 'ada', total = 7.125"], "7.125 1 1")]
#[case::never_below_zero(&["student = '*', deduct = 5"], "2 0 0")]
#[case::one_student_beats_everyone(&["student = 'ada', cap = 6", "student = '*', cap = 3"], "6 3 3")]
#[case::an_exemption(&["student = '*', deduct = 1", "student = 'ben', deduct = 0"], "6 4 3")]
#[case::deductions_add_up(&["student = 'ben', deduct = 1", "student = 'ben', deduct = 0.5"], "7 2.5 4")]
#[case::a_test_for_everyone(&["student = '*', test = 2, marks = 4", "student = 'cy', test = 2, marks = 1"], "7 8 5")]
#[case::a_waiver_for_everyone(&["student = '*', waive = 'late'"], "8 4 4")]
#[case::marks_for_a_mistake_alone(&["student = '*', fault = 'mistake-sets', test = 2, marks = 3"], "7 7 4")]
#[case::marks_for_two_mistakes(&["student = '*', fault = 'mistake-order+sets', test = 2, marks = 1"], "7 4 5")]
#[case::a_fault_cannot_set_another_test(&["student = '*', fault = 'test-2', test = 1, marks = 0"], "7 4 4")]
#[case::a_deduction_for_a_mistake(&["student = '*', fault = 'mistake-sets', deduct = 1", "student = '*', deduct = 1"], "6 2 2")]
#[case::the_more_alike_group_wins(&["student = '*', fault = 'mistake-sets', test = 2, marks = 1", "student = '*', fault = 'test-2', test = 2, marks = 2"], "7 5 6")]
#[case::two_markers_deduct_for_one_thing(&["student = 'ben', deduct = 1, at = '1'", "student = 'ben', deduct = 1, at = '2'"], "7 3 4")]
#[case::they_deduct_differently(&["student = 'ben', deduct = 1, at = '1'", "student = 'ben', deduct = 2, at = '2'"], "7 4? 4")]
#[case::one_comment_at_two_costs(&["student = 'ben', comment = 'x', deduct = 1", "student = 'ben', comment = 'x', deduct = 2"], "7 4? 4")]
#[case::one_comment_at_two_costs_on_two_lines(&["student = 'ben', comment = 'x', deduct = 1, file = 'a.rs', line = 1", "student = 'ben', comment = 'x', deduct = 2, file = 'a.rs', line = 2"], "7 4? 4")]
#[case::one_marker_charges_and_another_does_not(&["student = 'ben', comment = 'x', deduct = 1, by = 'Ann'", "student = 'ben', comment = 'x', file = 'a.rs', line = 2, by = 'Bo'"], "7 4? 4")]
#[case::a_marker_repeats_only_the_words(&["student = 'ben', comment = 'x', deduct = 1", "student = 'ben', comment = 'x', file = 'a.rs', line = 2"], "7 3 4")]
#[case::let_off_for_earlier_work(&["student = '*', deduct = 1", "student = 'ben', deduct = 0, submission = 'ff'"], "6 3? 3")]
#[case::let_off_a_fault_for_earlier_work(&["student = '*', fault = 'test-2', deduct = 1", "student = 'ben', deduct = 0, submission = 'ff'"], "7 3? 3")]
#[case::a_new_total_replaces_one_for_earlier_work(&["student = 'ben', total = 1, submission = 'ff', by = 'Ann'", "student = 'ben', total = 6"], "7 6 4")]
#[case::let_off_a_fault(&["student = '*', fault = 'test-2', deduct = 1", "student = 'ben', deduct = 0"], "7 4 3")]
#[case::markers_agree(&["student = 'ben', total = 5, by = 'Ann'", "student = 'ben', total = 5, by = 'Bo'"], "7 5 4")]
#[case::markers_disagree(&["student = 'ben', total = 5, by = 'Ann'", "student = 'ben', total = 6, by = 'Bo'"], "7 4? 4")]
#[case::one_gives_way(&["student = 'ben', total = 5, withdrawn = { by = 'Bo' }", "student = 'ben', total = 6"], "7 6 4")]
#[case::a_student_s_own_settles_it(&["student = '*', cap = 1, by = 'Ann'", "student = '*', cap = 2, by = 'Bo'", "student = 'cy', cap = 3"], "7? 4? 3")]
fn totals_follow_the_overrides(#[case] entries: &[&str], #[case] expected: &str) {
    assert_eq!(totals(&decide(entries)), expected);
    let backwards: Vec<&str> = entries.iter().rev().copied().collect();
    assert_eq!(totals(&decide(&backwards)), expected);
}

#[rstest]
#[case("total = 3", "7?")]
#[case("total = 8", "7?")]
#[case("cap = 3", "7?")]
#[case("deduct = 1", "7?")]
#[case("comment = 'Slow', deduct = 1", "7?")]
#[case("test = 1, marks = 0", "7?")]
#[case("waive = 'late'", "7?")]
#[case::it_would_change_nothing("cap = 7.5", "7")]
#[case::only_words("comment = 'Slow'", "7")]
fn one_for_earlier_work_is_not_applied_and_holds_the_mark_if_it_matters(
    #[case] change: &str,
    #[case] total: &str,
) {
    let class = decide(&[&format!("student = 'ada', submission = 'ff', {change}")]);
    assert_eq!(
        (totals(&class[..1]).as_str(), concerns(&class[0])),
        (total, vec![Concern::StaleOverride])
    );
}

#[test]
fn one_for_earlier_work_leaves_one_for_everyone_in_force() {
    let entries = [
        "student = '*', test = 2, marks = 4",
        "student = 'ben', test = 2, marks = 2, submission = 'ff'",
    ];
    assert_eq!(totals(&decide(&entries)), "7 8? 8");
}

#[test]
fn a_newer_deduction_does_not_hide_one_that_waits() {
    let class =
        decide(&["student = 'ada', deduct = 1, submission = 'ff'", "student = 'ada', deduct = 2"]);
    assert_eq!(
        (totals(&class), concerns(&class[0])),
        ("5? 4 4".into(), vec![Concern::StaleOverride])
    );
}

#[test]
fn an_earlier_total_waits_for_the_criteria() {
    let entries = ["student = 'ben', total = 5, submission = 'ff'"];
    let (class, _) =
        decide_with("[[criterion]]\nname = 'Design'\nmarks = 2", "", &entries).unwrap();
    assert_eq!(totals(&class[1..2]), "4?");
}

#[test]
fn rounding_never_passes_the_cap() {
    let (class, _) =
        decide_with("marks.decimals = 0", "", &["student = 'ada', cap = 5.5"]).unwrap();
    assert_eq!(totals(&class), "5.5 4 4");
}

#[test]
fn two_typed_entries_for_one_thing_are_an_error() {
    let error =
        decide_with("", "", &["student = '*', cap = 1", "student = '*', cap = 2"]).unwrap_err();
    assert!(
        error.to_string().contains("sets the same marks as the override at o.toml, line 3"),
        "{error}"
    );
}

#[test]
fn what_changes_nothing_is_pointed_out() {
    let entries = [
        "student = 'cy', waive = 'late'",
        "student = '*', waive = 'interface'",
        "student = '*', fault = 'test-1', cap = 1",
    ];
    let (class, notices) = decide_with("", "", &entries).unwrap();
    assert_eq!((concerns(&class[2]), class[2].overrides.len()), (vec![Concern::UnusedOverride], 0));
    assert!(notices[0].ends_with("the interface penalty was not taken."), "{notices:?}");
    assert!(notices[1].ends_with("nobody has the fault \"test-1\"."), "{notices:?}");
}

#[test]
fn a_mark_is_not_final_until_its_criteria_are_marked() {
    let entries = [
        "student = 'ada', criterion = 'design', marks = 1.5",
        "student = 'ben', criterion = 'Design', marks = 2, submission = 'ff'",
        "student = 'cy', total = 9",
    ];
    let (class, _) =
        decide_with("[[criterion]]\nname = 'Design'\nmarks = 2", "", &entries).unwrap();
    assert_eq!(totals(&class), "8.5 4? 9");
    assert_eq!(class[1].final_total(), None);
}

#[rstest]
#[case::one_wording("", "7 3 3")]
#[case::two_wordings("[[comment]]\nname = 'slow'\ntext = 'Slow!'\ndeduct = 0.5", "7 3.5? 3.5?")]
fn a_saved_comment_is_charged_once(#[case] other: &str, #[case] expected: &str) {
    let saved = format!("[[comment]]\nname = 'slow'\ntext = 'Slow.'\ndeduct = 1\n{other}");
    let entries = [
        "student = '*', fault = 'test-2', saved_comment = 'slow'",
        "student = 'ben', saved_comment = 'slow', file = 'src/a.rs', line = 1",
        "student = 'ben', saved_comment = 'slow', file = 'a.rs', line = 9",
    ];
    let (class, _) = decide_with("", &saved, &entries).unwrap();
    assert_eq!((totals(&class).as_str(), class[1].comments.len()), (expected, 3));
}

#[rstest]
#[case::the_same_work("0123", 0, 1)]
#[case::other_work("ff", 1, 0)]
fn an_item_stays_closed_until_the_work_changes(
    #[case] work: &str,
    #[case] open: usize,
    #[case] closed: usize,
) {
    let key = decide(&[])[1].review[0].key.clone();
    let class = decide(&[&format!("student = 'ben', close = '{key}', submission = '{work}'")]);
    assert_eq!((class[1].review.len(), class[1].closed.len()), (open, closed));
}

#[rstest]
#[case::something_else("student = 'cy', deduct = 1", "3?")]
#[case::a_rule_for_everyone("student = '*', test = 2, marks = 1", "5?")]
#[case::accepted("student = 'cy', close = 'KEY'", "4")]
#[case::accepted_for_all("student = '*', close = 'KEY'", "4")]
#[case::accepted_for_earlier_work("student = 'cy', close = 'KEY', submission = 'ff'", "4?")]
#[case::a_total("student = 'cy', total = 6", "6")]
#[case::a_total_for_earlier_work("student = 'cy', total = 6, submission = 'ff'", "4?")]
fn a_held_mark_waits_until_it_is_accepted_or_set(#[case] entry: &str, #[case] expected: &str) {
    let cy = |entries: &[&str]| decide_with("", HOLDING_CY, entries).unwrap().0.remove(2);
    let held = cy(&[]);
    assert_eq!(held.final_total(), None);
    assert_eq!(totals(&[cy(&[&entry.replace("KEY", &held.review[0].key)])]), expected);
}
