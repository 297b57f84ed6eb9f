//! What becomes of decisions from run to run, as the work, the tests and the groups change.

use std::path::Path;

use anyhow::Result;
use rstest::rstest;
use rust_decimal::Decimal;
use serde_json::{from_value, json};

use super::*;
use crate::common::sources::Sources;
use crate::course::Course;
use crate::evidence::Detail;
use crate::overrides::Overrides;
use crate::platforms::intake::{Person, Student};

/// `tests` is such as "a+ b.": each has a title, is worth 2, and was passed or failed. A digit
/// after the sign tells its content from its title.
fn work(id: &str, files: &str, tests: &str) -> Marked {
    let test = |(number, test): (usize, &str)| {
        let passed = test.contains('+');
        json!({
            "number": number, "title": test[..1], "content": test.get(2..3).unwrap_or(&test[..1]),
            "passed": passed, "marks": if passed { 2 } else { 0 }, "max": 2, "feedback": "",
            "reason": "", "mistakes": [], "follows_from": [],
        })
    };
    let marked = json!({
        "id": id, "name": "", "people": [], "status": "graded", "max": 8,
        "tests": (1..).zip(tests.split(' ')).map(test).collect::<Vec<_>>(),
        "style": {"marks": 0, "max": 0, "areas": []}, "findings": [], "penalties": [], "waived": [],
        "overrides": [], "compile_errors": [], "notes": [], "review": [], "fingerprint": files,
        "feedback_page": "",
    });
    Marked { sources: Sources::from_iter([("src/lib.rs", "")]), ..from_value(marked).unwrap() }
}

/// It costs one mark.
fn late(day: u32, mut marked: Marked) -> Marked {
    let penalty = json!({"rule": "late", "percent": 10, "marks": 1, "reason": ""});
    marked.penalties.push(from_value(penalty).unwrap());
    marked.handed_in = Some(format!("2027-01-{day}T17:20:00Z"));
    marked.times.on_time = Some(false);
    marked
}

fn person(name: &str) -> Person {
    Person { name: format!("{name} Oak"), username: name.to_lowercase(), ..Person::default() }
}

fn by(names: &[&str], marked: Marked) -> Marked {
    Marked { people: names.iter().map(|name| person(name)).collect(), ..marked }
}

/// Its first test fails with these words.
fn failing(got: &str, mut marked: Marked) -> Marked {
    let (call, expected, got) = ("a".into(), "a pass".into(), got.into());
    marked.tests[0].hidden = Some(Detail { call, expected, got, differences: Vec::new() });
    marked
}

/// An output folder's memory, which goes through JSON between runs.
#[derive(Default)]
struct Runs {
    seen: Seen,
    absent: Vec<Person>,
    /// `tests = [...]` in the course file.
    weights: Option<Vec<Decimal>>,
    class: Vec<Marked>,
}

impl Runs {
    /// Each entry is its keys, parted by commas. Returns the totals, with `?` after one that is held.
    fn try_mark(&mut self, mut class: Vec<Marked>, entries: &[&str]) -> Result<String> {
        let mut scheme = Course::with("").unwrap().marks;
        scheme.tests_by_position = self.weights.is_some();
        scheme.tests = self.weights.clone().unwrap_or(vec![Decimal::TWO; class[0].tests.len()]);
        let entry = |keys: &&str| {
            let reason = if keys.contains("reason") { "" } else { "reason = 'Why'" };
            format!("[[override]]\n{reason}\n{}\n", keys.replace(", ", "\n"))
        };
        let text = format!("format = 1\n{}", entries.iter().map(entry).collect::<String>());
        let file = Overrides::parse(Path::new("o.toml"), &text, "", &scheme)?;
        let listed = |Marked { id, people, .. }: &Marked| Student {
            id: id.clone(),
            people: people.clone(),
            attempts: Vec::new(),
        };
        let students: Vec<Student> = class.iter().map(listed).collect();
        members::hold_shared_people(&mut class);
        let (extent, mut seen) = (Extent::Whole { absent: &self.absent }, self.seen.clone());
        ClassOverrides::of(&file, &students)?.apply(&scheme, &mut class, extent, &mut seen)?;
        self.seen = serde_json::from_str(&serde_json::to_string(&seen)?)?;
        let show = |marked: &Marked| {
            format!("{}{}", marked.total.unwrap(), if marked.provisional { "?" } else { "" })
        };
        self.class = class;
        Ok(self.class.iter().map(show).collect::<Vec<_>>().join(" "))
    }

    /// A second run with nothing changed must change nothing.
    fn mark(&mut self, class: &[Marked], entries: &[&str]) -> String {
        let totals = self.try_mark(class.to_vec(), entries).unwrap();
        assert_eq!(self.try_mark(class.to_vec(), entries).unwrap(), totals);
        totals
    }

    /// The entry that closes the first item of the first student.
    fn closing(&self) -> String {
        format!("student = '{}', close = '{}'", self.class[0].id, self.class[0].review[0].key)
    }
}

#[rstest]
#[case::other_files("waive = 'late'", "f2", 29, "1?")]
#[case::the_same_files_later("waive = 'late'", "f1", 29, "1?")]
#[case::pinned_to_the_same_files("waive = 'late', submission = 'f1'", "f1", 29, "1?")]
#[case::a_total("total = 3", "f1", 29, "1?")]
#[case::the_time_was_corrected_to_an_earlier("waive = 'late'", "f1", 15, "2")]
#[case::the_code_is_as_it_was("test = 2, marks = 1", "f1", 29, "2")]
fn a_decision_is_for_one_handing_in(
    #[case] change: &str,
    #[case] files: &str,
    #[case] day: u32,
    #[case] expected: &str,
) {
    let (mut runs, entry) = (Runs::default(), format!("student = 'ada', {change}"));
    assert!(!runs.mark(&[late(16, work("ada", "f1", "a+ b."))], &[&entry]).contains('?'));
    assert_eq!(runs.mark(&[late(day, work("ada", files, "a+ b."))], &[&entry]), expected);
}

#[test]
fn a_decision_for_earlier_work_is_confirmed_as_its_message_says_or_dropped() {
    let (mut runs, entry) = (Runs::default(), "student = 'ada', waive = 'late', submission = 'f1'");
    runs.mark(&[late(16, work("ada", "f1", "a+"))], &[entry]);
    let again = [late(29, work("ada", "f1", "a+"))];
    runs.mark(&again, &[entry]);
    let pin = runs.class[0].review[0].message.split('"').nth(1).unwrap().to_string();
    assert_eq!(runs.mark(&again, &[entry, &runs.closing()]), "1");
    assert_eq!(runs.mark(&again, &[&entry.replace("f1", &pin)]), "2");
}

#[rstest]
#[case::as_costly_as_the_others(10, "2 2")]
#[case::far_later(100, "2 2?")]
fn a_waiver_for_the_class_does_not_quietly_grow(
    #[values("student = '*'", "student = '*', fault = 'penalty-late'")] whom: &str,
    #[case] percent: u32,
    #[case] expected: &str,
) {
    let (mut runs, rule) = (Runs::default(), format!("{whom}, waive = 'late'"));
    let ada = late(16, work("ada", "f1", "a+"));
    assert_eq!(runs.mark(&[ada.clone(), work("bo", "f2", "a.")], &[&rule]), "2 0");
    let mut bo = late(29, work("bo", "f3", "a+"));
    bo.penalties[0].percent = percent.into();
    assert_eq!(runs.mark(&[ada, bo], &[&rule]), expected);
}

#[test]
fn to_learn_the_time_is_not_to_get_new_work() {
    let (mut runs, entries) = (Runs::default(), ["student = 'ada', waive = 'late'"]);
    let mut untimed = work("ada", "f1", "a+");
    untimed.flag(Concern::Lateness, "It was late, but by how much?");
    assert_eq!(runs.mark(&[untimed.clone()], &[]), "2?");
    assert_eq!(runs.mark(&[untimed], &entries), "2");
    assert_eq!(runs.mark(&[late(16, work("ada", "f1", "a+"))], &entries), "2");
    assert_eq!(runs.mark(&[late(29, work("ada", "f1", "a+"))], &entries), "1?");
}

#[rstest]
#[case::it_might_earn_more("a+ b+ c+ d.", "6?")]
#[case::nothing_could("a+ b+ c+ d+", "8")]
fn a_waiver_holds_the_mark_if_a_late_attempt_was_passed_over(
    #[case] tests: &str,
    #[case] expected: &str,
) {
    let class = [Marked { has_a_late_attempt: true, ..work("ada", "f1", tests) }];
    assert_eq!(Runs::default().mark(&class, &["student = 'ada', waive = 'late'"]), expected);
}

#[rstest]
#[case::typed_here("student = 'ada', total = 1", "1 2")]
#[case::merged("student = 'ada', total = 1, by = 'x', from = 'x'", "2? 2")]
#[case::merged_for_work_that_never_changed(
    "student = 'bo', total = 1, by = 'x', from = 'x'",
    "2 1"
)]
fn a_merged_entry_may_be_for_any_earlier_work(#[case] entry: &str, #[case] expected: &str) {
    let mut runs = Runs::default();
    runs.mark(&[work("ada", "f1", "a."), work("bo", "f3", "a+")], &[]);
    let class = [work("ada", "f2", "a+"), work("bo", "f3", "a+")];
    runs.mark(&class, &[]);
    assert_eq!(runs.mark(&class, &[entry]), expected);
}

#[test]
fn one_attempt_on_gradescope_tells_the_next_which_work_an_entry_was_for() {
    let (mut runs, entries) = (Runs::default(), ["student = 'ada', waive = 'late'"]);
    assert_eq!(
        runs.mark(&[by(&["Ada"], late(16, work("submission_1", "f1", "a+")))], &entries),
        "2"
    );
    runs.seen = runs.seen.of_work_alone();
    assert_eq!(
        runs.mark(&[by(&["Ada"], late(29, work("submission_2", "f1", "a+")))], &entries),
        "1?"
    );
}

#[rstest]
#[case::for_a_failure("a.", "2")]
#[case::for_a_pass_that_was_not_earned("a+", "2?")]
fn part_marks_end_when_the_failure_is_mended(#[case] first: &str, #[case] expected: &str) {
    let (mut runs, entries) = (Runs::default(), ["student = 'ada', test = 1, marks = 1"]);
    assert_eq!(runs.mark(&[work("ada", "f1", first)], &entries), "1");
    assert_eq!(runs.mark(&[work("ada", "f2", "a+")], &entries), expected);
    assert_eq!(runs.class[0].review.is_empty(), expected == "2");
}

/// Each run is the same work's verdict, with `!` once the entry is there.
#[rstest]
#[case::for_a_failure("marks = 1", "a.! a+!", "2")]
#[case::the_correction_is_undone("marks = 1", "a.! a+! a.!", "1")]
#[case::typed_with_the_correction("marks = 1", "a. a+!", "2")]
#[case::and_a_new_title("marks = 1, title = 'a'", "a. z+a!", "2")]
#[case::for_a_pass("marks = 1", "a+! a+!", "1")]
#[case::for_a_pass_that_fails_for_a_while("marks = 1", "a+! a.! a+!", "1")]
#[case::for_the_corrected_pass("marks = 1", "a. a+ a+!", "1")]
#[case::merged_from_either_time("marks = 1, by = 'x', from = 'x'", "a. a+ a+!", "2?")]
#[case::a_zero("marks = 0", "a.! a+!", "2?")]
fn part_marks_end_when_the_test_is_corrected(
    #[case] keys: &str,
    #[case] verdicts: &str,
    #[case] expected: &str,
) {
    let (mut runs, entry) = (Runs::default(), format!("student = 'ada', test = 1, {keys}"));
    let run = |run: &str| {
        let entries = Vec::from_iter(run.ends_with('!').then_some(&*entry));
        runs.mark(&[work("ada", "f1", run.trim_end_matches('!'))], &entries)
    };
    assert_eq!(verdicts.split(' ').map(run).collect::<Vec<_>>().last().unwrap(), expected);
}

#[test]
fn marks_that_have_ended_can_be_set_again() {
    let mut runs = Runs::default();
    let entry = |at: &str| format!("student = 'ada', test = 1, marks = 1, by = 'x', at = '{at}'");
    runs.mark(&[work("ada", "f1", "a.")], &[&entry("Monday")]);
    let class = [work("ada", "f1", "a+")];
    assert_eq!(runs.mark(&class, &[&entry("Monday")]), "2");
    assert_eq!(runs.mark(&class, &[&entry("Monday"), &entry("Friday")]), "1");
}

#[rstest]
#[case::added("z+ a+ b. c.", "4.5", 3)]
#[case::removed("b. c.", "0.5", 1)]
#[case::reordered("c. a+ b.", "2.5", 3)]
#[case::renamed("a+ c. y.b", "2.5", 3)]
#[case::gone("a+ c.", "2?", 0)]
#[case::gone_with_its_number("c.", "0?", 0)]
fn a_decision_follows_its_test(
    #[values("student = 'ada'", "student = '*'", "student = '*', fault = 'test-2'")] whom: &str,
    #[case] tests: &str,
    #[case] expected: &str,
    #[case] number: usize,
) {
    let (mut runs, entry) = (Runs::default(), format!("{whom}, test = 2, marks = 0.5"));
    assert_eq!(runs.mark(&[work("ada", "f1", "a+ b. c.")], &[&entry]), "2.5");
    assert_eq!(runs.mark(&[work("ada", "f1", tests)], &[&entry]), expected);
    let halved = runs.class[0].tests.iter().find(|test| test.marks == Decimal::new(5, 1));
    assert_eq!(halved.map_or(0, |test| test.number), number);
}

#[rstest]
#[case::confirmed("student = 'ada', test = 1, marks = 1, submission = 'f1'", "3")]
#[case::corrected("student = 'ada', test = 1, marks = 1.5", "2?")]
#[case::corrected_with_a_title("student = 'ada', test = 1, marks = 1.5, title = 'a'", "3.5")]
#[case::given_its_new_number("student = 'ada', test = 2, marks = 1.5", "3.5")]
#[case::merged("student = '*', test = 1, marks = 1, from = 'x'", "2?")]
#[case::merged_with_a_title("student = '*', test = 1, marks = 1, from = 'x', title = 'a'", "3")]
#[case::a_title_that_no_test_has("student = 'ada', test = 1, marks = 1, title = 'q'", "2?")]
fn a_number_that_has_meant_two_tests_is_not_guessed(#[case] entry: &str, #[case] expected: &str) {
    let (mut runs, first) = (Runs::default(), ["student = 'ada', test = 1, marks = 1"]);
    runs.mark(&[work("ada", "f1", "a.")], &first);
    let class = [work("ada", "f1", "z+ a.")];
    assert_eq!(runs.mark(&class, &first), "3");
    assert_eq!(runs.mark(&class, &[entry]), expected);
}

#[rstest]
#[case::its_number_has_moved("test = 1", "2?")]
#[case::its_number_is_new("test = 2", "3")]
fn an_entry_may_come_in_the_same_run_as_a_new_test(#[case] test: &str, #[case] expected: &str) {
    let mut runs = Runs::default();
    runs.mark(&[work("ada", "f1", "a.")], &[]);
    let entry = format!("student = 'ada', {test}, marks = 1");
    assert_eq!(runs.mark(&[work("ada", "f1", "z+ a.")], &[&entry]), expected);
}

#[rstest]
#[case::the_same_test("z+ a. b+", 2, "4")]
#[case::another_test_with_its_number("b. a+", 1, "2?")]
fn a_closed_item_stays_with_its_test(
    #[case] tests: &str,
    #[case] slow: usize,
    #[case] expected: &str,
) {
    let held = |tests, slow| {
        let mut marked = work("ada", "f1", tests);
        marked.flag(Concern::Held, format!("A limit cost it test {slow}."));
        [marked]
    };
    let mut runs = Runs::default();
    runs.mark(&held("a. b+", 1), &[]);
    let closing = runs.closing();
    assert_eq!(runs.mark(&held("a. b+", 1), &[&closing]), "2");
    assert_eq!(runs.mark(&held(tests, slow), &[&closing]), expected);
}

#[test]
fn marks_by_position_are_refused_once_the_tests_have_moved() {
    let mut runs = Runs { weights: Some(vec![1.into(), 3.into()]), ..Runs::default() };
    runs.mark(&[work("ada", "f1", "a+ b.")], &[]);
    runs.mark(&[work("ada", "f1", "a+ c.b")], &[]);
    let moved = [work("ada", "f1", "b. a+")];
    let error = runs.try_mark(moved.to_vec(), &[]).unwrap_err().to_string();
    assert!(error.ends_with("tests = { \"a\" = 1, \"b\" = 3 }"), "{error}");
    runs.weights = Some(vec![3.into(), 1.into()]);
    assert!(runs.try_mark(moved.to_vec(), &[]).is_ok());
}

#[rstest]
#[case::another_line("a panic at src/lib.rs:3: no", "a panic at src/lib.rs:41: no", true)]
#[case::another_file("a panic at src/lib.rs:3: no", "a panic at src/my.rs:3: no", true)]
#[case::quoted(
    " --> src/lib.rs:9:5\n  |\n9 | fn a",
    "  --> src/lib.rs:10:5\n   |\n10 | fn a",
    true
)]
#[case::another_message("a panic at src/lib.rs:3: no", "a panic at src/lib.rs:3: oh", false)]
#[case::another_check("a panic at tests/t.rs:3: no", "a panic at tests/t.rs:4: no", false)]
fn a_way_of_failing_has_no_place(#[case] one: &str, #[case] other: &str, #[case] is_same: bool) {
    let key = |got| faults(&failing(got, work("ada", "f1", "a."))).remove(0).key;
    assert_eq!(key(one) == key(other), is_same);
}

#[test]
fn a_rule_keeps_its_students_whatever_words_their_failure_gets() {
    let class = |words: &str, files: &str| {
        let one =
            |id, files, got: &str| failing(&got.replace("WORDS", words), work(id, files, "a."));
        [
            one("ada", files, "a panic at src/lib.rs:3: WORDS"),
            one("bo", "f2", "a panic at src/lib.rs:4: WORDS"),
            one("cy", "f3", "a panic at src/lib.rs:3: else"),
        ]
    };
    let released = faults::way_with_places(&class("no", "f1")[0].tests[0]);
    let rule = format!("student = '*', fault = 'test-1-{released}', test = 1, marks = 1");
    let mut runs = Runs::default();
    assert_eq!(runs.mark(&class("no", "f1"), &[&rule]), "1 1 0");
    assert_eq!(runs.mark(&class("never", "f9"), &[&rule]), "1 1 0");
    assert_eq!(Runs::default().mark(&class("never", "f9"), &[&rule]), "0? 0? 0?");
}

fn teams(first: &[&str], second: &[&str]) -> [Marked; 2] {
    [by(first, work("team-1", "f1", "a+ b+")), by(second, work("team-2", "f2", "a+ b."))]
}

#[rstest]
#[case::a_member(&["student = 'bo', deduct = 1"], "4 3 2")]
#[case::by_name(&["student = 'Oak,Bo', deduct = 1"], "4 3 2")]
#[case::by_their_row(&["student = 'team-1/bo', deduct = 1"], "4 3 2")]
#[case::the_group(&["student = 'team-1', deduct = 1"], "3 2")]
#[case::both_add_up(&["student = 'team-1', deduct = 1", "student = 'bo', deduct = 2"], "3 1 2")]
#[case::excused(&["student = 'team-1', deduct = 1", "student = 'bo', deduct = 0"], "3 4 2")]
#[case::a_member_beats_the_group(&["student = 'team-1', total = 1", "student = 'bo', total = 3"], "1 3 2")]
#[case::each_member(&["student = 'ada', total = 1", "student = 'bo', total = 3"], "1 3 2")]
#[case::a_group_of_one(&["student = 'cy', total = 1"], "4 1")]
fn a_decision_that_names_a_member_is_theirs_alone(
    #[case] entries: &[&str],
    #[case] expected: &str,
) {
    let mut runs = Runs::default();
    assert_eq!(runs.mark(&teams(&["Ada", "Bo"], &["Cy"]), entries), expected);
    let people = runs.class.iter().flat_map(|marked| &marked.people);
    assert_eq!(people.map(|person| &*person.username).collect::<Vec<_>>(), ["ada", "bo", "cy"]);
    assert_eq!(runs.class[0].id, "team-1");
}

#[rstest]
fn a_member_s_decision_waits_when_they_move(#[values("bo", "team-1/bo")] name: &str) {
    let (mut runs, entry) = (Runs::default(), format!("student = '{name}', deduct = 1"));
    runs.mark(&teams(&["Ada", "Bo"], &["Cy"]), &[&entry]);
    assert_eq!(runs.mark(&teams(&["Ada"], &["Cy", "Bo"]), &[&entry]), "4 2 2?");
    assert_eq!(runs.class[2].id, "team-2/bo");
}

#[rstest]
#[case::no_decision(&[], "4? 2?")]
#[case::a_total_does_not_say_which(&["student = 'bo', total = 3"], "4? 3? 2? 2?")]
fn someone_in_two_groups_is_held(#[case] entries: &[&str], #[case] expected: &str) {
    assert_eq!(Runs::default().mark(&teams(&["Ada", "Bo"], &["Cy", "Bo"]), entries), expected);
}

#[rstest]
#[case::a_slip("bob", "2 2?")]
#[case::a_longer_name("Ada Quill", "2? 2")]
#[case::an_address("ada@example.edu", "2? 2")]
#[case::a_number_that_could_be_anyone_s("s1041", "2? 2?")]
#[case::like_nobody_s("zachary", "2 2")]
#[case::one_who_has_handed_in_nothing("boa", "2 2")]
fn an_entry_that_matches_nobody_holds_those_it_may_mean(
    #[case] name: &str,
    #[case] expected: &str,
) {
    let mut runs = Runs { absent: vec![person("Boa")], ..Runs::default() };
    let class = [work("ada", "f1", "a+"), work("bo", "f2", "a+")];
    assert_eq!(runs.mark(&class, &[&format!("student = '{name}', total = 1")]), expected);
}

#[rstest]
#[case::they_have_left(&[("s2", "f1")], "2")]
#[case::they_have_a_new_id(&[("s2", "f1"), ("ada", "f1")], "2 2?")]
fn an_entry_may_lose_its_student(#[case] class: &[(&str, &str)], #[case] expected: &str) {
    let (mut runs, entries) = (Runs::default(), ["student = 's1', total = 1"]);
    assert_eq!(runs.mark(&[work("s1", "f1", "a+"), work("s2", "f1", "a+")], &entries), "1 2");
    let class: Vec<Marked> = class.iter().map(|(id, files)| work(id, files, "a+")).collect();
    assert_eq!(runs.mark(&class, &entries), expected);
}

#[rstest]
#[case::for_the_same_work("aa", "c+ a+ b.", "4")]
#[case::for_newer_work("bb", "c+ a+ b+", "5")]
fn a_number_that_is_used_again_with_a_title_is_another_decision(
    #[case] files: &str,
    #[case] tests: &str,
    #[case] total: &str,
) {
    let (mut runs, first) = (Runs::default(), "student = 'ada', test = 2, marks = 1");
    assert_eq!(runs.mark(&[work("ada", "aa", "a+ b.")], &[first]), "3");
    runs.mark(&[work("ada", files, tests)], &[first]);
    let second = format!("{first}, title = 'a'");
    assert_eq!(runs.mark(&[work("ada", files, tests)], &[first, &second]), total);
}
