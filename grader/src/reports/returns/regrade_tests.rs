//! Marks change between uploads, and each student must end with their own.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rstest::rstest;

use super::tests::{marked as download, unzip};
use super::{Changed, Due, Editions, Imported};
use crate::marking::{Concern, Marked};
use crate::platforms::intake::{Person, Platform, ReturnAddress};
use crate::reports::fixtures::{by, decided, marked};
use crate::reports::{Conditions, Results, student};

#[derive(Default)]
struct Course {
    editions: Editions,
    conditions: Conditions,
}

impl Course {
    fn run_with(&mut self, results: &Results, imported: Option<&Imported>) -> Due {
        Due::of(results, imported, &self.conditions, &mut self.editions, Timestamp::UNIX_EPOCH)
    }

    /// Each id whose feedback is due, with its news.
    fn run(&mut self, results: &Results) -> Vec<String> {
        let due = self.run_with(results, None);
        let line = |one: &Marked| format!("{} {}", one.id, one.news.clone().unwrap_or_default());
        let changed = Changed::of(results, &due);
        changed.submissions().into_iter().map(|one| line(one).trim_end().to_string()).collect()
    }

    fn send(&mut self) {
        self.editions.set_sent(self.editions.count(), true).unwrap();
    }

    fn that_has_sent(results: &Results) -> Self {
        let mut course = Self::default();
        course.run(results);
        course.send();
        course
    }
}

fn class(overrides: &str) -> Results {
    decided(vec![marked("ash", "+."), marked("elm", "..")], overrides).0
}

fn entry(student: &str, change: &str) -> String {
    format!(
        "[[override]]\nstudent = '{student}'\n{change}\nreason = 'Private words.'\nby = 'Ann'\n"
    )
}

#[rstest]
#[case("canvas-feedback.zip", ["ash_441_901_sum.rs", "elm_442_902_sum.rs"])]
#[case("moodle-feedback.zip", ["ash_1_assignsubmission_file/a", "elm_2_assignsubmission_file/a"])]
#[case(
    "brightspace-feedback.zip",
    ["1-8 - ash - Jun 3, 2027 105 PM/sum.rs", "2-8 - elm - Jun 3, 2027 105 PM/sum.rs"]
)]
#[case("mail-merge.csv", ["ash/sum.rs", "elm/sum.rs"])]
fn each_file_has_only_the_mark_that_changed(#[case] name: &str, #[case] names: [&str; 2]) {
    let mut results = download(&names);
    let mut course = Course::that_has_sent(&results);
    course.conditions.assignment = "corrected".into();
    let ash = &mut results.submissions[0];
    (ash.tests[0].passed, ash.total) = (true, Some(4.into()));

    let due = course.run_with(&results, None);
    let (own, bytes) = Changed::of(&results, &due).file().unwrap().unwrap();
    assert_eq!(own, format!("changed/{name}"));
    let bytes = if name.ends_with("zip") {
        Vec::from_iter(unzip(&bytes).into_values()).concat()
    } else {
        bytes
    };
    let text = String::from_utf8(bytes).unwrap();
    let news = "Your mark was 2 out of 4, and is now 4 out of 4. Why: the assignment changed; test 1 now passes.";
    assert!(text.contains(news) && !text.contains("elm"), "{text}");
}

#[test]
fn what_came_and_went_between_two_uploads_is_never_told() {
    let mut course = Course::that_has_sent(&class(""));
    assert_eq!(course.run(&class(&entry("*", "total = 3"))).len(), 2);
    let raised = class(&entry("ash", "test = 2\nmarks = 1.5"));
    let news = [
        "ash Your mark was 2 out of 4, and is now 3.5 out of 4. Why: your instructor made a decision about test 2.",
    ];
    assert_eq!(course.run(&raised), news);
    assert_eq!(course.run(&raised), news);
    assert_eq!(course.editions.count(), 3);
    course.send();
    assert!(course.run(&raised).is_empty());
}

#[rstest]
#[case("comment = 'Private words.'\ndeduct = 1", "a deduction")]
#[case("total = 1", "the total")]
#[case("cap = 1", "a cap")]
fn a_withdrawn_decision_leaves_no_words(#[case] change: &str, #[case] part: &str) {
    let mut course = Course::that_has_sent(&class(&entry("ash", change)));
    let results = class("");
    let due = course.run_with(&results, None);
    let ash = &Changed::of(&results, &due).results.submissions[0];
    for shown in [student::page("Lab", ash).unwrap(), student::plain("Lab", ash)] {
        assert!(shown.contains(&format!("Why: a decision about {part} no longer applies.")));
        assert!(!shown.contains("Private") && !shown.contains("Ann"), "{shown}");
    }
}

#[test]
fn a_held_mark_goes_once_it_is_settled_with_no_old_mark() {
    let mut held = class("");
    held.submissions[0].provisional = true;
    let mut course = Course::that_has_sent(&held);
    assert!(course.run(&held).is_empty());
    assert_eq!(course.run(&class("")), ["ash"]);
    assert_eq!(course.run(&class(&entry("ash", "total = 3"))), ["ash"]);
    course.send();
    course.run(&held);
    assert!(course.run(&class(&entry("ash", "total = 3"))).is_empty());
}

#[test]
fn a_number_means_the_same_however_late_it_is_given() {
    let mut course = Course::default();
    let with = |total: u8| class(&entry("ash", &format!("total = {total}")));
    for total in [1, 3, 4] {
        course.run(&with(total));
    }
    course.editions.set_sent(1, true).unwrap();
    assert!(course.run(&with(4))[0].starts_with("ash Your mark was 1 "));
    let back = course.run_with(&with(1), None);
    assert!(back.feedback.is_empty() && back.advice("out".as_ref())[0].contains("earlier run's"));
    course.editions.set_sent(2, true).unwrap();
    assert!(course.run(&with(1))[0].starts_with("ash Your mark was 3 "));
    (1..=2).for_each(|number| course.editions.set_sent(number, false).unwrap());
    assert_eq!(course.run(&with(1)), ["ash", "elm"]);
    assert!(
        course.editions.set_sent(0, true).is_err() && course.editions.set_sent(99, true).is_err()
    );
}

#[test]
fn a_mark_follows_its_person_and_not_the_id_of_the_work() {
    let one = |name, id, passed| decided(vec![by(name, marked(id, passed))], "").0;
    let mut course = Course::that_has_sent(&one("Ada Quill", "s1", "+."));
    assert!(course.run(&one("Ada Quill", "s2", "+.")).is_empty());
    assert_eq!(
        course.run(&one("Ada Quill", "s2", "++")),
        [
            "s2 Your mark was 2 out of 4, and is now 4 out of 4. Why: the work changed; test 2 now passes."
        ]
    );
    assert_eq!(course.run(&one("Bo Fir", "s1", "+.")), ["s1"]);
    assert_eq!(course.run(&one("Bo Fir", "s1", "++")), ["s1"]);

    let mut corrected = one("Ada Quill", "s1", "++");
    corrected.submissions[0].people[0].email = "aq@example.edu".into();
    assert_eq!(course.run(&corrected), ["s1"]);
}

#[test]
fn a_groups_page_tells_no_old_mark_that_was_only_one_members() {
    let with = |overrides: &[String]| {
        let people = ["Ada Quill", "Bo Fir"].map(|name| by(name, marked("", "")).people).concat();
        let return_address = ReturnAddress::Brightspace("team".into());
        let team = Marked { people, return_address, ..marked("team", "+.") };
        Results { platform: Platform::Brightspace, ..decided(vec![team], &overrides.concat()).0 }
    };
    let own = |name, total| entry(name, &format!("total = {total}"));
    let mut course = Course::that_has_sent(&with(&[]));
    assert!(course.run(&with(&[own("team", 3)]))[0].starts_with("team Your mark was 2 "));

    let apart = with(&[own("Bo Fir", 1)]);
    let due = course.run_with(&apart, None);
    let changed = Changed::of(&apart, &due);
    assert!(changed.file().unwrap().is_none());
    assert!(changed.describe("out".as_ref())[1].ends_with("their page from changed/feedback/."));
    assert!(
        matches!(&course.run(&apart)[..], [bo] if bo.starts_with("team/bo@example.edu Your mark was 2 "))
    );
    course.send();
    assert_eq!(course.run(&with(&[])), ["team"]);

    // Ada's own old mark would be on the page that Bo sees too.
    let mut course = Course::default();
    let both = with(&[own("Ada Quill", 3), own("Bo Fir", 1)]);
    course.run_with(&both, Some(&Imported { heading: "Lab", rows: vec![1, 1] }));
    course.send();
    assert_eq!(course.run(&apart), ["team"]);
}

#[test]
fn a_mark_that_has_gone_one_way_is_still_due_by_a_new_one() {
    let named = ["ash_441_901_sum.rs", "elm_442_902_sum.rs", "oak_443_903_sum.rs"];
    let (results, mut before) = (download(&named), download(&named));
    before.submissions[0].return_address = ReturnAddress::Unknown;
    before.submissions[2].flag(Concern::Exempt, "Excused.");
    let mut course = Course::that_has_sent(&before);
    assert!(course.run(&before).is_empty());
    assert_eq!(course.run(&results), ["ash_441", "oak_443"]);
    course.send();

    let due = course.run_with(&results, Some(&Imported { heading: "Lab", rows: vec![1, 1, 0] }));
    assert_eq!((due.import.len(), due.feedback.len(), due.news.len()), (2, 0, 0));
    course.send();
    let due = course.run_with(&results, Some(&Imported { heading: "Lab", rows: vec![1, 1, 1] }));
    assert_eq!(Vec::from_iter(due.import), ["oak_443"]);
}

#[test]
fn one_who_is_in_two_submissions_is_sent_each_once() {
    let mut results = download(&["ash_441_901_sum.rs", "elm_442_902_sum.rs"]);
    let ada = Person { email: "ada@example.edu".into(), ..Person::default() };
    results.submissions.iter_mut().for_each(|marked| marked.people = vec![ada.clone()]);
    results.submissions[0].total = Some(3.into());
    assert!(Course::that_has_sent(&results).run(&results).is_empty());
}

/// Random marks, holds and uploads, against a plain table of what each student has seen.
#[rstest]
fn everyone_ends_with_their_mark_and_is_told_only_one_that_they_had(#[values(1, 2, 3)] seed: u64) {
    let mut state = seed;
    let mut draw = |below: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % below
    };
    let mut results = decided(["a", "b", "c", "d"].map(|id| marked(id, "+.")).into(), "").0;
    let (mut course, mut seen) = (Course::default(), BTreeMap::new());
    for _ in 0..200 {
        let one = &mut results.submissions[draw(4) as usize];
        (one.total, one.provisional) = (Some(draw(3).into()), draw(4) == 0);
        let stored = serde_json::to_vec(&course.editions).unwrap();
        course.editions = serde_json::from_slice(&stored).unwrap();
        let due = course.run_with(&results, None);
        let is_uploaded = draw(4) == 0 && !due.feedback.is_empty();
        for one in &results.submissions {
            let (had, now) = (seen.get(&one.id).copied(), one.final_total());
            let is_due = now.is_some() && now != had;
            assert_eq!(due.feedback.contains(&one.id), is_due);
            let told =
                due.news.get(&one.id).map(|news| news.split(' ').nth(3).unwrap().parse().unwrap());
            assert_eq!(told, had.filter(|_| is_due));
            seen.extend(now.filter(|_| is_uploaded).map(|now| (one.id.clone(), now)));
        }
        if is_uploaded {
            course.send();
        }
    }
}
