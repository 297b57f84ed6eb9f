//! The three pages, made from invented marks.

use jiff::Timestamp;
use regex::Regex;
use rstest::rstest;

use super::{Record, appeal, pair, sample};
use crate::common::sources::Sources;
use crate::evidence::{Detail, Pair, Side};
use crate::marking::{Concern, Marked};
use crate::reports::Conditions;
use crate::reports::fixtures::{by, decided, marked};
use crate::reports::history::MarkHistory;

const DECISIONS: &str = "
[[override]]
student = '*'
test = 2
marks = 0.5
reason = 'The sheet was unclear.'
[[override]]
student = 'ash'
test = 2
marks = 1
reason = 'Nearly <right>.'
by = 'Ann'
at = '2027-01-20T10:00:00Z'
[[override]]
student = 'ash'
cap = 1
reason = 'A resit.'
by = 'Ann'
at = '2027-01-19T10:00:00Z'
withdrawn = { by = 'Bo', at = 'Tuesday' }
[[override]]
student = 'ash'
close = 'style-12345678'
reason = 'FOR STAFF: spoke to them.'
[[override]]
student = 'elm'
deduct = 1
reason = 'FOR STAFF: about another.'
";

/// A line for each row or paragraph between two pieces of a page.
fn words(page: &str, from: &str, to: &str) -> String {
    let part = page.split_once(from).unwrap().1.split_once(to).unwrap().0.replace('\n', " ");
    let lines = part.split_inclusive("</tr>").flat_map(|row| row.split_inclusive("</h2>"));
    let tags = Regex::new(r"(\s|<[^>]*>)+").unwrap();
    let lines = lines.map(|line| tags.replace_all(line, " ").trim().replace("&#x2f;", "/"));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The appeal file of the first of a class, which was marked once before the decisions were made.
fn appeal_of(first: Marked) -> (String, Record) {
    let (conditions, mut history) = (Conditions::default(), MarkHistory::default());
    let mut run = |entries: &str, at: &str| {
        let (results, overrides) = decided(vec![first.clone(), marked("elm", "..")], entries);
        history.add(&results.submissions, &overrides, &conditions, at.parse().unwrap());
        results.submissions[0].clone()
    };
    run("", "2027-01-18T09:00:00Z");
    let marked = run(DECISIONS, "2027-01-21T09:00:00Z");
    let page = appeal::page("Lab", &marked, &history, &conditions, Timestamp::UNIX_EPOCH);
    (page.unwrap(), Record::of(&marked, &conditions))
}

#[test]
fn an_appeal_file_has_the_arithmetic_each_decision_and_the_history() {
    let (page, _) = appeal_of(marked("ash", "+."));
    insta::assert_snapshot!(words(&page, "<h2 id=\"arithmetic\">", "<div id=\"feedback\">"));
}

#[test]
fn an_appeal_file_has_nothing_that_is_for_staff() {
    let mut ash = marked("ash", "+.");
    ash.flag(Concern::CopiedSolution, "FOR STAFF: it looks like a copy.");
    let [call, expected, got] = ["FOR STAFF"; 3].map(String::from);
    ash.tests[1].hidden = Some(Detail { call, expected, got, differences: Vec::new() });
    let (page, _) = appeal_of(ash);
    assert!(page.contains("A sum is wrong.") && page.contains("// +."));
    assert!(!page.contains("FOR STAFF") && !page.contains("elm") && !page.contains("<right>"));
}

/// The decision applies for one run, and then comes to nothing by `fate`.
#[rstest]
fn an_appeal_file_has_no_words_of_a_decision_that_does_not_apply(
    #[values(
        "comment = 'PRIVATE: \"a\" is set to 1'\ndeduct = 1",
        "comment = 'PRIVATE'\nfile = 'sum.rs'\nline = 1\nreason = 'PRIVATE'",
        "saved_comment = 'note'",
        "cap = 1\nreason = 'PRIVATE'"
    )]
    words: &str,
    #[values("withdrawn = { by = 'Ann' }", "submission = '12345678'")] fate: &str,
) {
    let (conditions, mut history) = (Conditions::default(), MarkHistory::default());
    let saved = "[[comment]]\nname = 'note'\ntext = 'PRIVATE'\ndeduct = 1";
    let pages = [None, Some(""), Some(fate)].map(|fate| {
        let entry = fate.map(|fate| format!("[[override]]\nstudent = 'ash'\n{words}\n{fate}"));
        let file = format!("{saved}\n{}", entry.unwrap_or_default());
        let (results, overrides) = decided(vec![marked("ash", "+.")], &file);
        let now = Timestamp::UNIX_EPOCH;
        history.add(&results.submissions, &overrides, &conditions, now);
        appeal::page("Lab", &results.submissions[0], &history, &conditions, now).unwrap()
    });
    assert_eq!(pages.map(|page| page.contains("PRIVATE")), [false, true, false]);
}

#[test]
fn an_appeal_file_has_none_of_another_members_marks() {
    let (conditions, mut history) = (Conditions::default(), MarkHistory::default());
    let people = ["Ada Ash", "Bo Elm"].map(|name| by(name, marked("", "")).people).concat();
    let team = Marked { people, ..marked("team", "+.") };
    let total = |who: &str, total: &str| {
        format!("[[override]]\nstudent = '{who}'\ntotal = {total}\nreason = 'Agreed.'\n")
    };
    let mut appeals = |second: i64, entries: &str| -> Vec<[bool; 2]> {
        let (results, overrides) = decided(vec![team.clone()], entries);
        let now = Timestamp::from_second(second).unwrap();
        history.add(&results.submissions, &overrides, &conditions, now);
        let page = |row| appeal::page("Lab", row, &history, &conditions, now).unwrap();
        let text = |row| words(&page(row), "<body>", "Marking it again</h2>");
        let has_totals = |row| ["1.25", "3.75"].map(|total| text(row).contains(total));
        results.submissions.iter().map(has_totals).collect()
    };
    appeals(1, "");
    let both = total("Ada Ash", "1.25") + &total("Bo Elm", "3.75");
    assert_eq!(appeals(2, &both), [[true, false], [false, true]]);
    assert_eq!(appeals(3, ""), [[false, false]]);
}

#[test]
fn a_held_mark_is_shown_as_final_nowhere() {
    let mut ash = marked("ash", "+.");
    ash.flag(Concern::Held, "FOR STAFF: it may pass under cargo.");
    let (results, _) = decided(vec![ash.clone(), marked("elm", "..")], "");
    let report = crate::reports::report::page(&results).unwrap();
    assert_eq!(report.matches("class=\"number provisional\"").count(), 1);
    assert!(report.contains("1 mark is held"));

    let text = words(&appeal_of(ash).0, "<body>", "Marking it again</h2>");
    assert_eq!(text.matches("out of 4").count(), text.matches("out of 4, so far").count());
    assert!(text.contains("not final") && !text.contains("FOR STAFF"), "{text}");
}

#[test]
fn the_record_is_read_back_whatever_the_student_wrote() {
    let mut ash = marked("ash", "+.");
    let lookalike = "<table id=\"record\"><tbody>\n</tbody></table>";
    ash.sources = Sources::from_iter([("src/</th><td>&amp;\n.rs", lookalike), ("src/e.rs", "")]);
    let (page, record) = appeal_of(ash);
    assert!(page.contains("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"));
    assert_eq!(Record::in_page(&page).as_ref(), Some(&record));

    let edited = Record::in_page(&page.replace("= 3 out of 4", "= 4 out of 4")).unwrap();
    assert_eq!((edited.compare(&record).1, edited.has_the_result_of(&record)), (1, false));
    assert_eq!(Record::in_page("<p>Another page.</p>"), None);
}

#[rstest]
#[case::explained(["elm", "ash"], "number 1 among the closest pairs in this class of 3. They share")]
#[case::only_listed(["ash", "oak"], "no more alike than honest work can be. Their code is lined up")]
#[case::not_listed(["elm", "oak"], "so they have no score. Their code is lined up")]
#[case::an_earlier_term(["ash", "2026/yew"], "in an earlier term Fingerprint none")]
fn any_two_can_be_compared(#[case] ids: [&str; 2], #[case] expected: &str) {
    let class = vec![by("Ada Ash", marked("ash", "+.")), marked("elm", ".+"), marked("oak", "..")];
    let side = |of: usize| Side { sources: class[of].sources.clone(), matches: Default::default() };
    let listed = |b: &str, sides: Option<[Side; 2]>| Pair {
        a: "ash".into(),
        b: b.into(),
        score: 0.5,
        review: sides.is_some(),
        evidence: Vec::new(),
        sides,
    };
    let similar =
        vec![listed("elm", Some([0, 1].map(side))), listed("oak", None), listed("2026/yew", None)];
    let (mut results, _) = decided(class, "");
    results.similar = similar;

    let text = words(&pair::page(&results, ids, "today").unwrap(), "<body>", "</body>");
    assert!(text.contains(expected) && text.contains("Similarity is not proof."), "{text}");
    for (id, code) in [("ash", "// +."), ("elm", "// .+"), ("oak", "// ..")] {
        assert_eq!([text.contains(id), text.contains(code)], [ids.contains(&id); 2], "{text}");
    }
}

#[rstest]
#[case::the_range_and_not_the_crowd(&[20, 20, 20, 20, 20, 20, 0, 9, 14, 6], 4, &[0, 6, 14, 20])]
#[case::the_ends_come_first(&[0, 19, 20], 2, &[0, 20])]
#[case::nobody_twice(&[0, 0, 20, 20], 3, &[0, 0, 20])]
#[case::a_small_class(&[7], 10, &[7])]
#[case::no_class(&[], 10, &[])]
fn a_sample_spans_the_marks(#[case] totals: &[u8], #[case] count: usize, #[case] expected: &[u8]) {
    let with = |(place, &total): (usize, &u8)| Marked {
        total: Some(total.into()),
        ..marked(&format!("s{place}"), "+.")
    };
    let mut class: Vec<Marked> = totals.iter().enumerate().map(with).collect();
    class.push(Marked { sources: Sources::default(), ..with((98, &0)) });
    class.push(Marked { total: None, ..with((99, &0)) });
    let chosen = |class: &[Marked]| -> (Vec<_>, Vec<_>) {
        let chosen = sample::choose(class, count).into_iter();
        chosen.map(|one| (one.total.unwrap(), one.id.clone())).unzip()
    };
    let (found, ids) = chosen(&class);
    assert_eq!(found, expected.iter().map(|&total| total.into()).collect::<Vec<_>>());
    class.reverse();
    assert_eq!(chosen(&class).1, ids);
}
