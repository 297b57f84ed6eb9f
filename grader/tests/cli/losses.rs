//! Nothing in an output folder is lost unless that is asked for.

use std::fs;
use std::time::{Duration, SystemTime};

use predicates::prelude::*;
use predicates::str::contains;

use crate::second_run::{HALF, RIGHT, course, hand_in, marked_class, run, totals};
use crate::support::{Workdir, zip};

const DECISION: &str = "format = 1\n[[override]]\nstudent = 'ash'\ntotal = 3\nreason = 'Agreed.'\n";

/// What has been kept aside, by the files' own names.
fn kept(dir: &Workdir) -> Vec<(String, String)> {
    let named = |(name, bytes): (String, Vec<u8>)| {
        (name.split_once('/').unwrap().1.to_string(), String::from_utf8(bytes).unwrap())
    };
    let mut all: Vec<_> = dir.tree("out/kept").into_iter().map(named).collect();
    all.sort();
    all
}

#[test]
fn an_edited_output_is_kept_aside_once_and_no_other_is() {
    let dir = marked_class("", &["--gradebook", "export.csv"]);
    hand_in(&dir, "class/elm/", RIGHT);
    dir.grade();
    for _ in 0..2 {
        dir.grader().args(["appeal", "out", "ash"]).assert().success();
    }
    assert!(!dir.path("out/kept").exists());

    let edited = ["blackboard-import.csv", "feedback/ash.txt", "feedback/oak.html", "grades.csv"];
    edited.iter().for_each(|name| dir.write(&format!("out/{name}"), name));
    dir.write("out/feedback/notes.txt", "Mine.");
    run(&dir, "--remove oak --forget gradebook").success().stderr(contains("edited by hand"));
    run(&dir, "class/ash").success().stderr(contains("edited by hand").not());
    assert_eq!(kept(&dir), edited.map(|name| (name.to_string(), name.to_string())));
    assert!(dir.read("out/feedback/ash.txt").contains("2 out of 4"));
    assert!(!dir.path("out/blackboard-import.csv").exists());
    assert_eq!(dir.read("out/feedback/notes.txt"), "Mine.");

    dir.edit("out/appeals/ash.html", "</html>", "Heard on Monday.</html>");
    dir.grader().args(["appeal", "out", "ash"]).assert().success();
    assert!(kept(&dir).iter().any(|(_, text)| text.contains("Heard on Monday.")));
}

#[test]
fn a_deleted_overrides_file_comes_back_unless_it_is_forgotten() {
    let dir = marked_class("", &[]);
    dir.write("overrides.toml", DECISION);
    dir.grade();
    fs::remove_file(dir.path("overrides.toml")).unwrap();
    dir.grader().args(["appeal", "out", "ash"]).assert().success().stderr("");
    assert!(dir.read("out/appeals/ash.html").contains("Agreed."));
    assert!(!dir.path("overrides.toml").exists());

    run(&dir, "class").success().stderr(contains("was missing, and is put back"));
    assert_eq!(
        (dir.read("overrides.toml"), dir.results("out").total("ash")),
        (DECISION.into(), 3.0)
    );

    dir.write("overrides.toml", "format = 1");
    run(&dir, "class").success().stderr(contains("earlier decisions no longer apply"));
    dir.write("overrides.toml", DECISION);
    dir.grade();
    fs::remove_file(dir.path("overrides.toml")).unwrap();
    assert_eq!(totals(&dir.grade_with(&["class", "--forget", "overrides"])), "ash 2, elm 2, oak 2");
    assert_eq!(kept(&dir), vec![("overrides.toml".to_string(), DECISION.to_string()); 2]);
}

#[test]
fn the_store_has_each_source_once_and_only_the_evidence_in_use() {
    let dir = marked_class("", &[]);
    hand_in(&dir, "late/elm/", RIGHT);
    dir.grade_with(&["late/elm"]);
    assert_eq!(dir.tree("out/store/evidence").len(), 2);
    run(&dir, "--remove elm").success();
    assert_eq!(dir.tree("out/store/evidence").len(), 1);
    let class = dir.read("out/store/class.json");
    assert_eq!([class.matches("{ -n }").count(), class.matches("n + n").count()], [1, 0]);

    dir.write("out/store/history.json", "{\"stud");
    run(&dir, "class/ash")
        .success()
        .stdout(contains("No mark has changed"))
        .stderr(contains("is damaged"));
    assert_eq!(kept(&dir), [("store/history.json".to_string(), "{\"stud".to_string())]);

    dir.write("out/store/version", "2\n");
    let before = dir.tree("out");
    run(&dir, "class --fresh").code(1).stderr(contains("written by a newer grader"));
    assert!(dir.tree("out") == before);
}

#[test]
fn a_class_that_was_saved_earlier_replaces_nothing_unless_that_is_asked_for() {
    let dir = marked_class("", &[]);
    ["ash", "elm", "oak"].iter().for_each(|id| hand_in(&dir, &format!("monday/{id}/"), HALF));
    hand_in(&dir, "monday/ash/", RIGHT);
    for (name, _) in dir.tree("monday") {
        let file = fs::File::options().write(true).open(dir.path(&format!("monday/{name}")));
        file.unwrap().set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
    }
    let state = |arguments: &[&str]| {
        let results = dir.grade_with(arguments);
        let held = results.ids().into_iter().filter(|id| results.of(id)["provisional"] == true);
        (results.total("ash"), held.collect::<String>())
    };
    assert_eq!(state(&["monday"]), (2.0, "ash".into()));
    assert_eq!(state(&["monday", "--student", "ash"]), (4.0, "".into()));
}

#[test]
fn a_canvas_student_is_known_without_a_name_and_by_an_old_file() {
    let dir = course("");
    let mark = |files: [(&str, &str); 2]| {
        dir.write(
            "download.zip",
            zip(files.map(|(prefix, text)| (format!("{prefix}_sum.rs"), text))),
        );
        dir.grade_with(&["download.zip"])
    };
    mark([("anon_x7Kq2_905", RIGHT), ("anon_b3Rt9_902", HALF)]);
    let named = mark([("ash_441_905", RIGHT), ("elm_442_902", HALF)]);
    assert_eq!(totals(&named), "anon_b3Rt9 1, anon_x7Kq2 3");

    // Elm's upload shows that this download is the newer, though Ash's file has an older number.
    let last = mark([("ash_441_901", HALF), ("elm_442_909", RIGHT)]);
    assert_eq!(totals(&last), "anon_b3Rt9 3, anon_x7Kq2 3");
    assert_eq!(
        last.ids().iter().map(|id| last.of(id)["provisional"] == true).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn next_weeks_download_replaces_nothing_and_earns_no_final_zero() {
    let dir = marked_class("", &[]);
    for id in ["ash", "elm", "oak"] {
        dir.write(&format!("next/{id}/sum.rs"), "pub fn triple(n: i32) -> i32 { 3 * n }");
    }
    let before = dir.read("out/results.json");
    run(&dir, "next").failure().stderr(contains("seems to be another week's"));
    assert_eq!(dir.read("out/results.json"), before);

    run(&dir, "next --fresh").success();
    assert!(dir.results("out").all().iter().all(|marked| marked["provisional"] == true));
}

const NEXT_WEEKS: &str = "pub fn triple(n: i32) -> i32 { 3 * n }";

/// Marks a download from Canvas, and gives the totals, with `?` after one that is held.
fn canvas(dir: &Workdir, uploads: &[(&str, &str)], flags: &[&str]) -> String {
    dir.write("dl.zip", zip(uploads.iter().map(|(who, text)| (format!("{who}_sum.rs"), text))));
    let results = dir.grade_with(&[&["dl.zip"], flags].concat());
    let held = |id| if results.of(id)["provisional"] == true { "?" } else { "" };
    let each = results.ids().into_iter().map(|id| format!("{}{}", results.total(id), held(id)));
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn one_students_work_for_another_week_is_held_and_gives_way_again() {
    let (dir, right) = (course(""), [("ash_441_901", RIGHT), ("elm_442_902", HALF)]);
    assert_eq!(canvas(&dir, &right, &[]), "3 1");
    assert_eq!(canvas(&dir, &[("ash_441_950", NEXT_WEEKS)], &[]), "0? 1");
    assert_eq!(canvas(&dir, &right, &[]), "3 1");
    assert_eq!(canvas(&dir, &[("ash_441_951", "// Nothing.")], &[]), "0? 1");
}

#[test]
fn the_right_download_replaces_another_weeks_and_takes_its_times() {
    let dir = course(crate::platforms::DUE);
    let time = |id| format!("{id},2020-01-01 10:00\n");
    dir.write("times.csv", format!("ID,Time\n{}", [441, 442, 443].map(time).concat()));
    let wrong = ["ash_441_950", "elm_442_951", "oak_443_952"].map(|who| (who, NEXT_WEEKS));
    assert_eq!(canvas(&dir, &wrong, &["--times", "times.csv"]), "0? 0? 0?");
    assert_eq!(canvas(&dir, &[("ash_441_901", RIGHT), ("elm_442_902", HALF)], &[]), "3 1 0?");

    let again = [("ash_441_901", RIGHT), ("elm_442_903", RIGHT)];
    assert_eq!(canvas(&dir, &again, &[]), "3 3? 0?");
    assert_eq!(canvas(&dir, &again, &["--fresh"]), "3 3");
}

#[test]
fn a_new_overrides_file_gets_the_decisions_of_the_one_that_was_deleted() {
    let dir = marked_class("", &[]);
    let decide = |file: &str, totals: &[(&str, f32)]| {
        let entry = |(id, total): &(&str, f32)| {
            format!("[[override]]\nstudent = '{id}'\ntotal = {total}\nreason = 'For {id}.'\n")
        };
        dir.write(file, format!("format = 1\n{}", totals.iter().map(entry).collect::<String>()));
    };
    let mark = |decisions: &[(&str, f32)], flags: &[&str]| {
        decide("overrides.toml", decisions);
        totals(&dir.grade_with(&[&["class"], flags].concat()))
    };
    mark(&[("ash", 3.0), ("elm", 3.0)], &[]);
    assert_eq!(mark(&[("ash", 4.0), ("elm", 4.0)], &[]), "ash 4, elm 4, oak 2");
    decide("overrides.toml", &[("oak", 1.0)]);
    dir.grader().args(["appeal", "out", "ash"]).assert().success().stderr("");
    run(&dir, "class").success().stderr(contains("so 2 are put back"));
    assert_eq!(totals(&dir.grade()), "ash 4, elm 4, oak 1");

    assert_eq!(mark(&[("oak", 1.0)], &[]), "ash 2, elm 2, oak 1");
    assert_eq!(mark(&[("ash", 1.0), ("elm", 1.0)], &[]), "ash 1, elm 1, oak 2");
    assert_eq!(mark(&[("oak", 3.0)], &["--forget", "overrides"]), "ash 2, elm 2, oak 3");
    mark(&[("ash", 0.5), ("elm", 0.5)], &[]);
    decide("other.toml", &[("oak", 0.5)]);
    let other = dir.grade_with(&["class", "--overrides", "other.toml"]);
    assert_eq!(totals(&other), "ash 2, elm 2, oak 0.5");
}

#[test]
fn last_weeks_column_is_not_written_over() {
    let dir = marked_class("title = 'Lab 2'", &[]);
    let export = |name: &str, mark: &str| {
        dir.write("export.csv", format!("Username,{name} [Total Pts: 4 Score] |7\nash,{mark}\n"));
        run(&dir, "class --gradebook export.csv")
    };
    for (name, mark) in [("Lab 1", "3"), ("Lab 1", ""), ("Week 5", "3")] {
        export(name, mark).code(1).stderr(contains(name).and(contains("--column")));
    }
    for (name, mark) in [("Sums", "3"), ("CS 101: lab 02", "3"), ("Week 5", ""), ("Week 5", "3")] {
        export(name, mark).success();
    }
    export("Lab 1", "3").code(1);
    dir.grade_with(&["class", "--column", "Lab 1"]);
}

#[test]
fn an_anonymous_download_takes_no_name_away() {
    let dir = course("");
    hand_in(&dir, "anonymous/anon_x7Kq2_9001_", RIGHT);
    hand_in(&dir, "named/quillada_4411_9001_", RIGHT);
    dir.grade_with(&["anonymous"]);
    for download in ["named", "anonymous"] {
        let results = dir.grade_with(&[download]);
        assert_eq!(results.all()[0]["name"], "quillada");
        assert!(results.printed.contains("No mark has changed"), "{}", results.printed);
    }
}

#[test]
fn work_that_takes_in_a_file_from_its_tests_is_held() {
    let dir = Workdir::with("assignment = 'assignment'");
    let test = "#[test] fn one() { assert_eq!(sample::double(1), 2) }";
    dir.assign("edition = '2021'", &[("src/lib.rs", RIGHT), ("tests/all.rs", test)]);
    let module = "#[path = \"../tests/help.rs\"]\nmod help;\n";
    let work = [
        ("ash", "include!(\"../tests/help.rs\");".to_string()),
        ("elm", format!("{module}pub use help::double;")),
        ("oak", format!("#[cfg(test)]\n{module}{RIGHT}")),
    ];
    for (id, text) in work {
        dir.write(&format!("class/{id}/Cargo.toml"), dir.read("assignment/Cargo.toml"));
        dir.write(&format!("class/{id}/src/lib.rs"), text);
        dir.write(&format!("class/{id}/tests/help.rs"), RIGHT);
    }
    let results = dir.grade();
    let is_held = |id| results.of(id)["provisional"] == true;
    assert_eq!(["ash", "elm", "oak"].map(is_held), [true, true, false], "{}", results.printed);
    assert!(results.printed.contains("ash, elm: It needs tests/help.rs"), "{}", results.printed);
}
