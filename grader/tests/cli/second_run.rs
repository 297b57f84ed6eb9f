//! Marking into an output folder that has been used before. The assignment is tiny: four marks,
//! of which `HALF` earns two.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::platforms::DUE;
use crate::support::{Results, Workdir, zip};

const LIBRARY: &str = "pub mod sum;\npub mod sign;\n";
const TESTS: &str = "
#[test] fn zero() { assert_eq!(sample::sum::double(0), 0) }
#[test] fn one() { assert_eq!(sample::sum::double(1), 2) }
#[test] fn three() { assert_eq!(sample::sum::double(3), 6) }
#[test] fn sign() { assert_eq!(sample::sign::flip(3), -3) }
";
const SIGN: &str = "pub fn flip(n: i32) -> i32 { -n }";
pub const RIGHT: &str = "pub fn double(n: i32) -> i32 { n + n }";
pub const HALF: &str = "pub fn double(n: i32) -> i32 { n }";

pub fn course(settings: &str) -> Workdir {
    let dir = Workdir::with(&format!("assignment = 'assignment'\n{settings}"));
    let files = [
        ("src/lib.rs", LIBRARY),
        ("src/sum.rs", RIGHT),
        ("src/sign.rs", SIGN),
        ("tests/all.rs", TESTS),
        ("assignment.toml", "format = 1\nsubmit = ['src/sum.rs', 'src/sign.rs']"),
    ];
    dir.assign("edition = '2021'", &files);
    dir
}

pub fn hand_in(dir: &Workdir, prefix: &str, sum: &str) {
    dir.write(&format!("{prefix}sum.rs"), sum);
    dir.write(&format!("{prefix}sign.rs"), SIGN);
}

/// Three students with two marks each, already marked.
pub fn marked_class(settings: &str, flags: &[&str]) -> Workdir {
    let dir = course(settings);
    ["ash", "elm", "oak"].iter().for_each(|id| hand_in(&dir, &format!("class/{id}/"), HALF));
    dir.write("export.csv", "Username,Lab [Total Pts: 4 Score] |1\nash,\nelm,\noak,\n");
    dir.write("times.csv", "Username,Time\nash,2027-07-01 10:00\n");
    dir.grade_with(&[&["class"], flags].concat());
    dir
}

pub fn totals(results: &Results) -> String {
    let each = results.ids().into_iter().map(|id| format!("{id} {}", results.total(id)));
    each.collect::<Vec<_>>().join(", ")
}

pub fn run(dir: &Workdir, arguments: &str) -> Assert {
    dir.grader().args(["grade", "--out", "out"]).args(arguments.split(' ')).assert()
}

#[test]
fn a_resubmission_updates_one_student_and_the_rest_follow_the_course() {
    let dir = marked_class("", &["--gradebook", "export.csv"]);
    fs::remove_dir_all(dir.path("class")).unwrap();
    hand_in(&dir, "again/elm/week3/", RIGHT);
    let results = dir.grade_with(&["again/elm"]);
    assert_eq!(totals(&results), "ash 2, elm 4, oak 2");
    assert!(results.printed.contains("Updated: elm.") && results.printed.contains("(1 run now)"));
    assert_eq!(results.json["similar"].as_array().unwrap().len(), 3);
    assert!(dir.read("out/blackboard-import.csv").ends_with("ash,2\nelm,4\noak,2\n"));
    assert!(dir.read("out/feedback/oak.txt").contains(HALF));
    assert_eq!(dir.read("out/grades.csv").lines().count(), 4);

    dir.set("assignment = 'assignment'\n[marks]\ntests = [2, 2, 2, 2]");
    dir.write(
        "overrides.toml",
        "format = 1\n[[override]]\nstudent = 'oak'\ntest = 4\nmarks = 0\nreason = 'x'",
    );
    fs::remove_dir_all(dir.path("out/store/evidence")).unwrap();
    dir.write("yew.zip", zip([("sum.rs", RIGHT), ("sign.rs", SIGN)]));
    let results = dir.grade_with(&["yew.zip"]);
    assert_eq!(totals(&results), "ash 4, elm 8, oak 2, yew 8");
    assert!(results.printed.contains("Added, as new to these results: yew."));
}

#[test]
fn a_new_students_folder_names_them_though_it_holds_only_the_checkers_zip() {
    let dir = marked_class("", &[]);
    dir.write("mail/yew/hand-in.zip", zip([("src/sum.rs", RIGHT), ("src/sign.rs", SIGN)]));
    run(&dir, "mail/yew --student yew").code(1).stderr(contains("a folder that is named with"));
    assert!(totals(&dir.grade_with(&["mail/yew"])).ends_with(", yew 4"));
}

#[test]
fn marking_the_class_again_does_not_undo_a_resubmission() {
    let dir = marked_class("", &[]);
    hand_in(&dir, "inbox/elm/", RIGHT);
    dir.grade_with(&["inbox"]);
    let results = dir.grade();
    assert_eq!(totals(&results), "ash 2, elm 4, oak 2");
    assert!(results.printed.contains("elm keeps the resubmission"), "{}", results.printed);

    fs::rename(dir.path("inbox/elm"), dir.path("inbox/oak")).unwrap();
    assert_eq!(totals(&dir.grade_with(&["inbox"])), "ash 2, elm 4, oak 4");
    assert_eq!(totals(&dir.grade_with(&["class/elm"])), "ash 2, elm 2, oak 4");
    assert_eq!(totals(&dir.grade_with(&["class", "--student", "oak"])), "ash 2, elm 2, oak 2");
}

#[test]
fn a_student_leaves_only_when_that_is_asked_for() {
    let dir = marked_class("", &[]);
    hand_in(&dir, "class/elm/", RIGHT);
    dir.grade_with(&["class/elm"]);
    hand_in(&dir, "yew/", RIGHT);
    dir.grade_with(&["yew"]);
    fs::remove_dir_all(dir.path("class/elm")).unwrap();
    run(&dir, "class").success().stdout(contains("kept until you --remove them: elm."));
    assert_eq!(totals(&dir.results("out")), "ash 2, elm 4, oak 2, yew 4");

    run(&dir, "--remove fir").code(1).stderr(contains("\"fir\" is nobody"));
    run(&dir, "--remove ASH").success().stdout(contains("Removed, as you asked: ash."));
    run(&dir, "yew --fresh").success().stdout(contains("Removed, as you asked: elm and oak."));
    let pages: Vec<String> = dir.tree("out/feedback").into_iter().map(|(name, _)| name).collect();
    assert_eq!(pages, ["yew.html", "yew.txt"]);
}

/// In each download, `{}` is 1 or 2. The second student's mended `sum.rs` is then given alone.
#[rstest]
#[case::canvas_file("ash{}_441{}_9000_", "ash2_LATE_4412_9001_sum-1.rs", "", "ash2_4412")]
#[case::moodle_folder(
    "Zoë Ash_6{}_assignsubmission_file/",
    "Zoë Ash_62_assignsubmission_file",
    "/v2/sum.rs",
    "Zoë Ash_62"
)]
#[case::brightspace_folder(
    "{}-8 - Zoë Ash - Jun 1, 2027 900 PM/",
    "2-8 - Zoë Ash - Jun 2, 2027 900 PM",
    "/sum.rs",
    "Zoë Ash_2"
)]
#[case::blackboard_file(
    "A_{}_z_attempt_2027-06-01-12-00-00_",
    "A_2_z_attempt_2027-06-02-12-00-00_sum.rs",
    "",
    "2_z"
)]
#[case::folder_named_by_number("ash{}_441{}_9000_", "4412", "/sum.rs", "ash2_4412")]
fn part_of_a_download_goes_to_its_student(
    #[case] prefix: &str,
    #[case] path: &str,
    #[case] below: &str,
    #[case] id: &str,
) {
    let dir = course(DUE);
    for number in ["1", "2"] {
        hand_in(&dir, &format!("class/{}", prefix.replace("{}", number)), HALF);
    }
    let first = dir.grade();
    dir.write(&format!("{path}{below}"), RIGHT);
    let second = dir.grade_with(&[path]);
    assert_eq!(second.ids(), first.ids());
    assert_eq!((second.total(second.ids()[0]), second.total(id)), (2.0, 4.0));
    assert_eq!(second.json["platform"], first.json["platform"]);
}

#[test]
fn a_resubmission_with_no_time_keeps_the_lateness_and_a_doubtful_one_is_not_guessed() {
    let dir = course(DUE);
    hand_in(&dir, "class/1-8 - Cy Oak - Jun 4, 2027 900 AM/", HALF);
    hand_in(&dir, "class/2-8 - Cy Oak - Jun 3, 2027 900 AM/", HALF);
    dir.grade();
    hand_in(&dir, "Oak,Cy/", RIGHT);
    run(&dir, "Oak,Cy").code(1).stderr(contains("Cy Oak_1 or of Cy Oak_2"));
    let results = dir.grade_with(&["Oak,Cy", "--student", "Cy Oak_1"]);
    assert_eq!(totals(&results), "Cy Oak_1 3.6, Cy Oak_2 2");
    assert_eq!(results.concerns("Cy Oak_1"), ["lateness"]);
}

#[test]
fn a_second_export_from_gradescope_is_matched_by_its_people() {
    let dir = course("");
    for (export, number, sum) in [("first", 1, HALF), ("second", 7, RIGHT)] {
        hand_in(&dir, &format!("{export}/submission_{number}/"), sum);
        let people = "  :submitters:\n  - :name: Zoë Ash\n    :email: za@example.edu\n";
        dir.write(
            &format!("{export}/submission_metadata.yml"),
            format!("submission_{number}:\n{people}"),
        );
        dir.grade_with(&[export]);
    }
    assert_eq!(totals(&dir.results("out")), "submission_1 4");
}

#[test]
fn the_course_and_the_flags_are_remembered_and_a_change_is_said() {
    let dir = marked_class(DUE, &["--times", "times.csv"]);
    let elsewhere = || {
        let mut grader = dir.grader();
        grader.current_dir(dir.path("class")).args(["grade", "ash", "--out", "../out"]).assert()
    };
    elsewhere().success().stderr(contains("--times").and(contains("warning: The course").not()));
    assert_eq!(totals(&dir.results("out")), "ash 0, elm 2, oak 2");
    assert!(!dir.path("out/course.toml").exists());

    fs::remove_file(dir.path("times.csv")).unwrap();
    elsewhere().code(1).stderr(contains("times.csv, which is gone"));
    dir.write("other.toml", "format = 1\nsecret = 'a-new-secret'\nassignment = 'assignment'");
    let said = contains("other.toml. The last run's was").and(contains("The secret has changed"));
    run(&dir, "class --course other.toml --forget times").success().stderr(said);
    assert!(!dir.read("out/store/class.json").contains("a-new-secret"));

    fs::remove_file(dir.path("other.toml")).unwrap();
    elsewhere().code(1).stderr(contains("other.toml, which is gone"));
}

#[test]
fn a_folder_that_is_moved_with_its_course_still_finds_it() {
    let dir = marked_class(DUE, &["--times", "times.csv"]);
    fs::create_dir(dir.path("moved")).unwrap();
    for name in ["assignment", "class", "course.toml", "out", "times.csv"] {
        fs::rename(dir.path(name), dir.path(&format!("moved/{name}"))).unwrap();
    }
    fs::remove_dir_all(dir.path("moved/class/oak")).unwrap();
    dir.grader().args(["grade", "moved/class", "--out", "moved/out"]).assert().success();
    assert_eq!(totals(&dir.results("moved/out")), "ash 0, elm 2, oak 2");
}

#[rstest]
#[case::damaged(Some("{\"inputs\": {\"fol"))]
#[case::deleted(None)]
fn a_record_that_cannot_be_read_stops_the_run(#[case] text: Option<&str>) {
    let dir = marked_class("", &[]);
    fs::remove_file(dir.path("out/store/class.json")).unwrap();
    text.iter().for_each(|text| dir.write("out/store/class.json", text));
    let said = contains("cannot read out/store/class.json").and(contains("--fresh"));
    run(&dir, "class/ash").code(1).stderr(said);
    assert_eq!(dir.grade_with(&["class", "--fresh"]).ids().len(), 3);
    assert_eq!(dir.path("out/kept").exists(), text.is_some());
}

#[test]
fn a_namesake_in_another_download_is_a_new_student() {
    let dir = course("");
    dir.write("roster.csv", "Name,Email\nCy Oak,co@example.edu");
    for (download, number, sum) in [("monday", 1, HALF), ("friday", 2, RIGHT)] {
        hand_in(&dir, &format!("{download}/{number}-8 - Cy Oak - Jun 3, 2027 900 AM/"), sum);
        dir.grade_with(&[download, "--roster", "roster.csv"]);
    }
    assert_eq!(totals(&dir.results("out")), "Cy Oak_1 2, Cy Oak_2 4");
}

#[test]
fn a_resubmission_that_only_removes_a_penalty_is_one() {
    let dir = course("");
    dir.edit(
        "assignment/assignment.toml",
        "sign.rs']",
        "sign.rs']\n[penalties]\nbuild-artifacts = 10",
    );
    ["class/ash/", "class/elm/", "late/ash/"].iter().for_each(|at| hand_in(&dir, at, RIGHT));
    dir.write("class/ash/target/debug/sum.o", "");
    assert!(dir.grade().total("ash") < 4.0);
    run(&dir, "late/ash").success().stdout(contains("Updated: ash."));
    assert_eq!(totals(&dir.grade()), "ash 4, elm 4");

    hand_in(&dir, "late/elm/", HALF);
    dir.grade_with(&["late/elm"]);
    dir.write("class/elm/target/debug/sum.o", "");
    assert_eq!(totals(&dir.grade()), "ash 4, elm 2");
}

#[test]
fn new_work_with_the_old_time_is_flagged_until_it_has_its_own() {
    let dir = marked_class(DUE, &["--times", "times.csv"]);
    hand_in(&dir, "late/ash/", RIGHT);
    for path in ["late/ash", "class"] {
        assert_eq!(dir.grade_with(&[path]).concerns("ash"), ["lateness", "late-to-zero"]);
    }
    dir.write("times.csv", "Username,Time\nash,2027-07-02 10:00\n");
    assert!(!dir.grade().concerns("ash").contains(&"lateness"));
}

#[test]
fn sections_are_kept_as_students_come_and_go() {
    let dir = course("");
    for place in ["mon/a", "mon/b", "mon/c", "fri/a", "fri/e", "fri/f"] {
        hand_in(&dir, &format!("class/{place}/"), HALF);
    }
    dir.grade();
    hand_in(&dir, "class/zoe/", HALF);
    assert_eq!(dir.grade().ids(), ["b", "c", "e", "f", "fri/a", "mon/a", "zoe"]);
    ["a", "f"]
        .iter()
        .for_each(|id| fs::remove_dir_all(dir.path(&format!("class/fri/{id}"))).unwrap());
    let results = dir.grade_with(&["class", "--remove", "fri/a", "--remove", "f"]);
    assert_eq!(results.ids(), ["b", "c", "e", "mon/a", "zoe"]);

    fs::rename(dir.path("class"), dir.path("copy")).unwrap();
    hand_in(&dir, "copy/sat/g/", HALF);
    let results = dir.grade_with(&["copy"]);
    assert_eq!(results.ids(), ["b", "c", "e", "mon/a", "sat", "zoe"]);
    assert_eq!(results.concerns("sat"), ["held"]);
}

#[test]
fn a_folder_that_is_no_longer_read_as_a_submission_keeps_its_mark() {
    let dir = marked_class("", &[]);
    for id in ["ash", "elm", "oak"] {
        (1..=3).for_each(|draft| hand_in(&dir, &format!("class/{id}/{id}{draft}/"), HALF));
    }
    run(&dir, "class").success().stdout(contains("--remove them: ash, elm and oak"));
    assert_eq!(dir.results("out").total("ash"), 2.0);
}

/// The second download has only a late attempt, and may be saved where the first was.
#[rstest]
#[case("last-on-time", "second", "ash 4")]
#[case("last-on-time", "first", "ash 4")]
#[case("last", "second", "ash 1.6")]
fn attempts_from_several_downloads_are_chosen_among(
    #[case] attempt: &str,
    #[case] second: &str,
    #[case] expected: &str,
) {
    let dir = course(&format!("{DUE}[submissions]\nattempt = '{attempt}'"));
    hand_in(&dir, "first/A_ash_attempt_2027-06-01-12-00-00_", RIGHT);
    dir.grade_with(&["first"]);
    fs::rename(dir.path("first"), dir.path("older")).unwrap();
    hand_in(&dir, &format!("{second}/A_ash_attempt_2027-06-04-12-00-00_"), HALF);
    let results = dir.grade_with(&[second]);
    assert_eq!(totals(&results), expected);
    run(&dir, "older").success().stdout(contains("ash keeps the").and(contains("Updated").not()));
    assert_eq!(totals(&dir.results("out")), expected);
}

#[rstest]
#[case("class", "submission_1")]
#[case("class --fresh", "submission_7")]
fn an_override_waits_though_gradescope_renames_the_work(#[case] again: &str, #[case] id: &str) {
    let dir = course("");
    let export = |number: u32, sum: &str| {
        hand_in(&dir, &format!("class/submission_{number}/"), sum);
        let people = "  :submitters:\n  - :name: Zoë Ash\n    :email: za@example.edu\n";
        dir.write("class/submission_metadata.yml", format!("submission_{number}:\n{people}"));
    };
    export(1, HALF);
    dir.grade();
    fs::remove_dir_all(dir.path("class")).unwrap();
    export(7, RIGHT);
    let entry = "student = 'za@example.edu'\ntest = 2\nmarks = 0.5\nreason = 'x'";
    dir.write("overrides.toml", format!("format = 1\n[[override]]\n{entry}"));
    run(&dir, again).success();
    assert_eq!(totals(&dir.results("out")), format!("{id} 4"));
    assert_eq!(dir.results("out").concerns(id), ["stale-override"]);
}

#[test]
fn other_work_under_a_name_that_was_given_away_is_asked_about() {
    let dir = marked_class("", &[]);
    dir.write("fixed.zip", zip([("sum.rs", RIGHT), ("sign.rs", SIGN)]));
    run(&dir, "fixed.zip --student ash").success();
    run(&dir, "fixed.zip").success();
    dir.write("fixed.zip", zip([("sum.rs", HALF), ("sign.rs", SIGN)]));
    run(&dir, "fixed.zip").code(1).stderr(contains("since --student gave it to ash"));
    run(&dir, "fixed.zip --student elm").success();
    assert_eq!(totals(&dir.grade_with(&["fixed.zip"])), "ash 4, elm 2, oak 2");
}

#[test]
fn a_namesake_in_a_new_class_replaces_nobody() {
    let dir = marked_class("", &[]);
    ["ash", "fir", "yew"].iter().for_each(|id| hand_in(&dir, &format!("friday/{id}/"), RIGHT));
    run(&dir, "friday").code(1).stderr(contains("its ash may not be the ash"));
    assert_eq!(totals(&dir.results("out")), "ash 2, elm 2, oak 2");
    run(&dir, "friday/ash").success();
    assert_eq!(totals(&dir.grade_with(&["friday"])), "ash 4, elm 2, fir 4, oak 2, yew 4");
}

#[test]
fn feedback_for_the_platform_follows_each_resubmission() {
    let dir = course("");
    let sent = || {
        let file = fs::File::open(dir.path("out/canvas-feedback.zip")).unwrap();
        let mut zip = ::zip::ZipArchive::new(file).unwrap();
        let total = |index| {
            let file = zip.by_index(index).unwrap();
            let name = file.name().unwrap().to_string();
            let text = std::io::read_to_string(file).unwrap();
            format!("{name} {}", text.split(" out of").next().unwrap().rsplit(' ').next().unwrap())
        };
        [0, 1].map(total).join(", ")
    };
    dir.write("download.zip", zip([("ash_441_901_sum.rs", HALF), ("elm_442_902_sum.rs", HALF)]));
    let printed = dir.grade_with(&["download.zip"]).printed;
    assert!(printed.contains("Upload out/canvas-feedback.zip"), "{printed}");
    assert_eq!(sent(), "ash_441_901_sum.rs 1, elm_442_902_sum.rs 1");
    fs::remove_file(dir.path("download.zip")).unwrap();

    dir.write("elm_LATE_442_955_sum-1.rs", RIGHT);
    dir.grade_with(&["elm_LATE_442_955_sum-1.rs"]);
    assert_eq!(sent(), "ash_441_901_sum.rs 1, elm_LATE_442_955_sum-1.rs 3");

    // Work that came another way, even through another student's account, goes to its author.
    dir.write("oak_443_960_sum.rs", RIGHT);
    dir.grade_with(&["oak_443_960_sum.rs", "--student", "ash_441"]);
    assert_eq!(sent(), "ash_441_901_sum.rs 3, elm_LATE_442_955_sum-1.rs 3");
}
