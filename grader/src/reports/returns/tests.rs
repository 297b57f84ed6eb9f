//! Invented downloads are read, given marks, and sent back through a model of each platform's rule.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

use rstest::rstest;
use serde_json::{from_value, json};
use tempfile::TempDir;

use super::{annotated, archive, comment, describe, file};
use crate::common::files;
use crate::common::sources::Sources;
use crate::course::Limits;
use crate::evidence::{Detail, Pair};
use crate::marking::{Concern, Marked};
use crate::platforms::intake::{self, Expected, Person, Student};
use crate::reports::Results;
use crate::sandbox::Sandbox;
use crate::source;

const CODE: &str = "fn a() {}\nfn b() {}\n";
const SUM: &str = "2 for tests = 2 out of 4";

type Zip = BTreeMap<String, Vec<u8>>;

/// The results for a download with these `names`. Students write `sum.rs` and `links.rs`.
pub(super) fn marked(names: &[&str]) -> Results {
    let download = TempDir::new().unwrap();
    let zipped = archive::join([archive::compress("src/sum.rs", CODE.as_bytes()).unwrap()]);
    let zipped = zipped.unwrap();
    for name in names {
        let bytes = if name.ends_with(".zip") { &zipped } else { CODE.as_bytes() };
        files::write(&download.path().join(name), bytes).unwrap();
    }
    let expected = Expected {
        limits: &Limits::default(),
        also_allowed: &[],
        starter: &Sources::from_iter([("src/sum.rs", ""), ("src/links.rs", "")]),
        model: &Sources::default(),
        course: &Default::default(),
        is_the_courses: &|_| false,
        may_add_modules: false,
        handout_files: &[],
        known_ids: &BTreeSet::new(),
        reads_git: false,
        identify: &|_| None,
        defines: &|_| String::new(),
    };
    let class = intake::read(download.path(), &[], &expected).unwrap();
    Results {
        format: Results::FORMAT,
        title: "Lab".into(),
        max: 4.into(),
        platform: class.platform,
        toolchain: String::new(),
        sandbox: Sandbox::off(),
        notices: Vec::new(),
        absent: Vec::new(),
        submissions: class.students.iter().map(two_marks).collect(),
        similar: Vec::new(),
        tests: vec!["Sums".into()],
        newly_run: 0,
    }
}

fn two_marks(student: &Student) -> Marked {
    let test = json!({
        "number": 1, "title": "Sums", "passed": false, "marks": 2, "max": 4,
        "feedback": "A sum is wrong.", "reason": "A sum is wrong.",
        "example": null, "mistakes": [], "follows_from": [],
    });
    let marked = json!({
        "id": student.id, "name": "", "people": student.people, "status": "graded",
        "total": 2, "max": 4, "tests": [test], "style": {"marks": 0, "max": 0, "areas": []},
        "findings": [{"file": "sum.rs", "line": 1, "rule": "names", "message": "Say more."}],
        "penalties": [], "waived": [], "overrides": [], "compile_errors": [], "notes": [],
        "review": [], "handed_in": null, "fingerprint": "", "feedback_page": "feedback/page.html",
    });
    Marked {
        return_address: student.return_address(),
        sources: student.attempts.last().unwrap().sources.clone(),
        ..from_value(marked).unwrap()
    }
}

/// The one file that is written for `results`.
fn written(results: &Results, name: &str) -> Vec<u8> {
    let (own, bytes) = file(results).unwrap().unwrap();
    assert_eq!(own, name);
    bytes
}

pub(super) fn unzip(bytes: &[u8]) -> Zip {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().to_string(), bytes)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(read).collect()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn said(results: &Results) -> String {
    describe(results, "out".as_ref()).join("\n")
}

fn person(name: &str, participant: &str) -> Person {
    Person { name: name.into(), participant: participant.into(), ..Person::default() }
}

/// The student and the attachment that Canvas takes a file to be about.
fn as_canvas_reads(name: &str) -> Option<(&str, &str)> {
    let fields: Vec<&str> = name.split('_').filter(|field| *field != "LATE").collect();
    let is_a_number = |field: &&str| field.parse::<u64>().is_ok();
    let ids: Vec<&str> = match fields[0] {
        "anon" => fields[1..].to_vec(),
        _ => fields.iter().copied().filter(is_a_number).collect(),
    };
    let is_passed_over = fields.last()?.starts_with("link") || name.starts_with("._");
    Some((*ids.first()?, *ids.get(1)?)).filter(|_| !is_passed_over)
}

/// Whom Moodle gives each file to, if `numbers` are those that it looks for.
fn as_moodle_reads<'a>(zip: &'a Zip, numbers: &[&str]) -> BTreeMap<&'a str, &'a str> {
    let read = |(path, bytes): (&'a String, &'a Vec<u8>)| {
        let fields: Vec<&str> = path.split('/').next()?.splitn(5, '_').collect();
        let is_hidden = path.rsplit('/').next()?.starts_with(['.', '~']);
        let is_valid = fields.get(2..4)? == ["assignsubmission", "file"] && !is_hidden;
        (is_valid && numbers.contains(&fields[1])).then(|| (fields[1], text(bytes)))
    };
    zip.iter().filter_map(read).collect()
}

#[rstest]
#[case::usual("ashzoë_4411_901_sum.rs", None, "4411")]
#[case::late_and_renamed("ash_LATE_4411_901_sum-1.rs", None, "4411")]
#[case::underscores("de_la_ash2_4411_901_sum_2.rs", None, "4411")]
#[case::anonymous("anon_x7Kq2_901_sum.rs", None, "x7Kq2")]
#[case::anonymous_and_late("LATE_anon_20417_901_sum.rs", None, "20417")]
#[case::zip("ash_4411_901_week_3.zip", None, "4411")]
#[case::unpacked("ash_4411_901_work/sum.rs", Some("ash_4411_901_work.zip"), "4411")]
#[case::number_in_name("team_2_LATE_4411_901_sum.rs", Some("team_n2_LATE_4411_901_sum.rs"), "4411")]
#[case::name_is_a_number("7_4411_901_sum.rs", Some("n7_4411_901_sum.rs"), "4411")]
#[case::like_a_link("ash_4411_901_links.rs", Some("ash_4411_901_feedback-links.rs"), "4411")]
fn canvas_knows_whose_each_file_is(
    #[case] downloaded: &str,
    #[case] changed: Option<&str>,
    #[case] student: &str,
) {
    let zip = unzip(&written(&marked(&[downloaded]), "canvas-feedback.zip"));
    let name = changed.unwrap_or(downloaded);
    assert_eq!(Vec::from_iter(zip.keys()), [name]);
    assert_eq!(as_canvas_reads(name), Some((student, "901")));
    assert!(
        changed.is_none()
            || name.ends_with(".zip")
            || as_canvas_reads(downloaded) != as_canvas_reads(name)
    );
}

#[test]
fn each_reply_on_canvas_is_of_the_kind_that_was_uploaded() {
    let results = marked(&[
        "ash_441_901_sum-1.rs",
        "ash_441_902_links.rs",
        "ash_441_903_notes.pdf",
        "elm_442_904_work.zip",
        "fir_443_905_essay.pdf",
        "oak_444_906_essay.pdf",
        "oak_444_907_other.rs",
        "yew_445_text.html",
    ]);
    let zip = unzip(&written(&results, "canvas-feedback.zip"));
    assert_eq!(zip.len(), 4);
    let (first, second) = (&zip["ash_441_901_sum-1.rs"], &zip["ash_441_902_feedback-links.rs"]);
    assert!(text(first).contains("//> A sum is wrong.\n"));
    assert!(text(first).ends_with("\nfn a() {}\n//> ^ Line 1: Say more.\nfn b() {}\n"));
    assert!(text(second).ends_with(&format!("feedback is in sum-1.rs.\n\n{CODE}")));
    assert_eq!(source::one_line(text(first)), source::one_line(CODE));

    let inner = unzip(&zip["elm_442_904_work.zip"]);
    assert_eq!(Vec::from_iter(inner.keys()), ["feedback.html", "src/sum.rs"]);
    assert!(text(&inner["src/sum.rs"]).contains("^ Line 1: Say more."));
    let unmarked = text(&zip["oak_444_907_other.rs"]);
    assert!(unmarked.contains(SUM) && source::code(unmarked).is_empty());
    insta::assert_snapshot!(said(&results), @r#"
    Upload out/canvas-feedback.zip with "Re-Upload Submissions": it has the feedback for 3 of 5 submissions.
    Left out of canvas-feedback.zip: fir_443 and yew_445. Canvas takes feedback only in place of a file, and they uploaded no zip and no file of text.
    "#);
}

#[rstest]
#[case::folders("Zoë Ash_71_assignsubmission_file/sum.rs", "Zoë Ash_71_assignsubmission_file/")]
#[case::before_4_1("Ash_71_assignsubmission_file_/sum.rs", "Ash_71_assignsubmission_file_/")]
#[case::no_folders("Ash_71_assignsubmission_file_sum.rs", "Ash_71_assignsubmission_file_")]
#[case::zipped("Ash_71_assignsubmission_file.zip", "Ash_71_assignsubmission_file/")]
#[case::blind("Participant_71_assignsubmission_file/a", "Participant_71_assignsubmission_file/")]
#[case::underscore("z_9_Ash_71_assignsubmission_file/sum.rs", "z 9 Ash_71_assignsubmission_file/")]
#[case::looks_hidden("~Ash_71_assignsubmission_file_sum.rs", "Ash_71_assignsubmission_file_")]
#[case::typed("Ash_71_assignsubmission_onlinetext/text.html", "Ash_71_assignsubmission_file/")]
fn moodle_knows_whose_each_page_is(#[case] downloaded: &str, #[case] start: &str) {
    let zip = unzip(&written(&marked(&[downloaded]), "moodle-feedback.zip"));
    assert_eq!(Vec::from_iter(zip.keys()), [&format!("{start}feedback.html")]);
    assert!(as_moodle_reads(&zip, &["9", "71"])["71"].contains(SUM));
}

fn two_groups(numbers: [&str; 3]) -> Results {
    let mut results =
        marked(&["Blue_12_assignsubmission_file/sum.rs", "Red_13_assignsubmission_file/sum.rs"]);
    results.submissions[0].people = vec![person("A_sh/", numbers[0]), person("", numbers[1])];
    results.submissions[1].people = vec![person("Oak", numbers[2])];
    results
}

/// Each number that got a page, with the group whose page it is.
fn groups_of<'a>(zip: &'a Zip, numbers: &[&str]) -> Vec<(&'a str, &'static str)> {
    let group = |page: &str| if page.contains("Blue_12") { "Blue" } else { "Red" };
    as_moodle_reads(zip, numbers).into_iter().map(|(number, page)| (number, group(page))).collect()
}

#[test]
fn a_group_is_reached_whether_moodle_looks_for_groups_or_for_participants() {
    let zip = unzip(&written(&two_groups(["71", "72", "73"]), "moodle-feedback.zip"));
    assert_eq!(groups_of(&zip, &["12", "13"]), [("12", "Blue"), ("13", "Red")]);
    let members = groups_of(&zip, &["71", "72", "73"]);
    assert_eq!(members, [("71", "Blue"), ("72", "Blue"), ("73", "Red")]);
}

#[test]
fn nothing_goes_under_a_number_that_is_also_someone_elses() {
    let mut results = two_groups(["71", "13", "73"]);
    results.absent.push(person("Yew", "12"));
    let zip = unzip(&written(&results, "moodle-feedback.zip"));
    assert_eq!(groups_of(&zip, &["12", "13", "71", "73"]), [("71", "Blue"), ("73", "Red")]);
    assert!(said(&results).contains("Blue_12 and Red_13. A name or number"));
}

#[test]
fn nor_under_one_that_a_group_with_no_work_may_have() {
    let mut results = two_groups(["71", "14", "73"]);
    results.absent.push(person("Yew", "75"));
    let zip = unzip(&written(&results, "moodle-feedback.zip"));
    assert_eq!(groups_of(&zip, &["12", "13", "14"]), [("12", "Blue"), ("13", "Red")]);
}

#[rstest]
fn one_who_is_excused_is_sent_no_mark(#[values(false, true)] is_closed: bool) {
    let mut results = marked(&["ash_441_901_sum.rs", "elm_442_902_sum.rs"]);
    let ash = &mut results.submissions[0];
    ash.flag(Concern::Exempt, "Excused.");
    if is_closed {
        ash.closed = std::mem::take(&mut ash.review);
    }
    let zip = unzip(&written(&results, "canvas-feedback.zip"));
    assert_eq!(Vec::from_iter(zip.keys()), ["elm_442_902_sum.rs"]);
    assert!(said(&results).contains("ash_441. The gradebook takes no mark"));
}

#[test]
fn the_work_of_those_in_no_group_goes_to_nobody() {
    let results = marked(&["Default group_assignsubmission_file/sum.rs"]);
    assert!(said(&results).starts_with("There is no out/moodle-feedback.zip"));
    assert!(said(&results).contains("those in no group"));
}

#[rstest]
fn brightspace_gets_one_folder_for_all_of_a_students_uploads(
    #[values("/sum.rs", " - sum.rs", "_sum.rs", ".zip")] ending: &str,
) {
    let folder = "521-88 - Bo Elm - Fir - Jun 4, 2027 905 PM";
    let earlier = "521-88 - Bo Elm - Fir - Jun 3, 2027 105 PM/links.rs";
    let results = marked(&[earlier, &format!("{folder}{ending}")]);
    let zip = unzip(&written(&results, "brightspace-feedback.zip"));
    assert_eq!(Vec::from_iter(zip.keys()), [&format!("{folder}/feedback.html")]);
    assert!(zip.values().all(|page| text(page).contains(SUM)));
}

#[rstest]
#[case("canvas-feedback.zip", ["ash_441_901_sum.rs", "elm_442_902_work.zip"])]
#[case("moodle-feedback.zip", ["ash_1_assignsubmission_file/a", "elm_2_assignsubmission_file/a"])]
#[case(
    "brightspace-feedback.zip",
    ["1-8 - ash - Jun 3, 2027 105 PM/sum.rs", "2-8 - elm - Jun 3, 2027 105 PM/sum.rs"]
)]
#[case("mail-merge.csv", ["ash/sum.rs", "elm/sum.rs"])]
fn nothing_that_is_for_staff_or_about_others_changes_a_byte(
    #[case] name: &str,
    #[case] download: [&str; 2],
) {
    let mut results = marked(&download);
    let all = |results: &Results| {
        let comments = results.submissions.iter().map(|marked| comment("Lab", marked));
        (written(results, name), comments.collect::<Vec<_>>())
    };
    let before = all(&results);
    let secret = || "secret".to_string();
    for marked in &mut results.submissions {
        marked.flag(Concern::CopiedSolution, secret());
        let (call, expected, got) = (secret(), secret(), secret());
        marked.tests[0].hidden = Some(Detail { call, expected, got, differences: vec![secret()] });
        marked.tests[0].signature = Some(secret());
        marked.closed = marked.review.clone();
    }
    let [a, b] = [0, 1].map(|index| results.submissions[index].id.clone());
    let evidence = vec![secret()];
    results.similar.push(Pair { a, b, score: 1.0, review: true, evidence, sides: None });
    results.notices.push(secret());
    assert!(all(&results) == before);

    if name.ends_with(".zip") {
        let together = unzip(&before.0);
        for own in download {
            let alone = unzip(&written(&marked(&[own]), name));
            assert!(alone.iter().all(|(name, bytes)| together[name] == *bytes));
        }
    }
}

#[test]
fn a_mark_that_is_not_final_is_held_back() {
    let mut results = marked(&["ash_441_901_sum.rs", "elm_442_902_sum.rs"]);
    results.submissions[0].provisional = true;
    let zip = unzip(&written(&results, "canvas-feedback.zip"));
    assert_eq!(Vec::from_iter(zip.keys()), ["elm_442_902_sum.rs"]);
    assert!(said(&results).ends_with("ash_441. Their marks are not final."));

    results.submissions[1].total = None;
    assert!(file(&results).unwrap().is_none());
}

#[test]
fn the_mail_merge_has_a_row_for_each_person_and_no_formula() {
    let mut results = marked(&["0042/sum.rs", "team/sum.rs"]);
    results.title = "=Lab".into();
    let with_email = Person { email: "z@example.edu".into(), ..person("Ash, Zoë", "") };
    results.submissions[1].people = vec![with_email, person("=1+1", "")];
    results.submissions[1].notes.push("😀".repeat(40_000));

    let bytes = written(&results, "mail-merge.csv");
    let table = text(&bytes).strip_prefix('\u{feff}').unwrap();
    assert!(table.starts_with("id,name,email,total,out_of,feedback,page\r\n"));
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).records().flatten().collect();
    let short = |row: &csv::StringRecord| [0, 1, 2, 3, 4, 6].map(|at| &row[at]).join("|");
    let expected = [
        "0042\t|||2|4|feedback/page.html",
        "team|Ash, Zoë|z@example.edu|2|4|feedback/page.html",
        "team|'=1+1||2|4|feedback/page.html",
    ];
    assert_eq!(rows.iter().map(short).collect::<Vec<_>>(), expected);
    for feedback in rows.iter().map(|row| &row[5]) {
        assert!(feedback.starts_with("'=Lab: ") && feedback.contains(&format!("\n{SUM}\n")));
        assert!(feedback.encode_utf16().count() < 32_767 && !feedback.contains("fn a"));
    }
    assert!(said(&results).ends_with("has 3 rows, 1 with an email address."));
}

#[test]
fn two_submissions_that_match_one_person_are_mailed_to_nobody() {
    let mut results = marked(&["ash/sum.rs", "ash2/sum.rs", "elm/sum.rs"]);
    for (marked, email) in results.submissions.iter_mut().zip(["a@x.edu", "A@x.edu", "e@x.edu"]) {
        marked.people = vec![Person { email: email.into(), ..Person::default() }];
    }
    let bytes = written(&results, "mail-merge.csv");
    assert!(text(&bytes).contains("e@x.edu") && !text(&bytes).contains("ash"));
    assert!(said(&results).contains("ash and ash2. They match the same person."));
}

#[test]
fn what_a_marker_decided_goes_back_and_adds_up() {
    let mut results = marked(&["ash_441_901_sum.rs"]);
    let marked = &mut results.submissions[0];
    let comments = json!([
        {"text": "Why b?\nfn c() {}", "file": "sum.rs", "line": 2, "deduct": 0.5},
        {"text": "A good start.", "deduct": 0},
    ]);
    marked.comments = from_value(comments).unwrap();
    marked.deductions = from_value(json!([{"marks": 0.5, "reason": "Why b?"}])).unwrap();
    let criteria = json!([{"name": "Design", "marks": 2, "max": 3, "reason": "Clear parts."}]);
    marked.criteria = from_value(criteria).unwrap();
    (marked.cap, marked.total, marked.max) = (Some(3.into()), Some(3.into()), 7.into());
    let comment = comment("Lab", marked);

    let zip = unzip(&written(&results, "canvas-feedback.zip"));
    let file = text(&zip["ash_441_901_sum.rs"]);
    assert!(file.starts_with(&annotated::as_comments(&comment)));
    assert_eq!(source::one_line(file), source::one_line(CODE));
    let (_, below) = file.split_once("fn b() {}\n").unwrap();
    assert!(below.starts_with("//> ^ Line 2: ") && below.contains("Why b?\n//> fn c() {}"));
    for part in ["A good start.", "Why b?", "Design", "2 / 3", "Clear parts.", "-0.5", "3 out of 7"]
    {
        assert!(comment.contains(part), "{part} is not in {comment}");
    }
}
