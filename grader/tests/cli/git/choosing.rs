//! Which commit counts.

use rstest::rstest;

use super::*;
use crate::support::zip;

#[test]
fn the_commit_at_each_students_deadline_is_marked_and_shown() {
    let dir = course();
    set(&dir, "", "cy = '2024-03-12 12:00'");
    let history =
        [("01 09:00", STARTER), ("09 09:00", WRONG), ("10 12:10", HALF), ("10 12:10:01", RIGHT)];
    let (_, ada) = student(&dir, "ada", &history);
    let (_, cy) = student(&dir, "cy", &history);
    let only_late =
        [("01 09:00", STARTER), ("10 13:00", WRONG), ("10 20:00", HALF), ("12 09:00", RIGHT)];
    let (_, ben) = student(&dir, "ben", &only_late);
    let (_, di) = student(&dir, "di", &[("01 09:00", STARTER), ("11 09:00", STARTER)]);
    let (_, eve) =
        student(&dir, "eve", &[("01 09:00", STARTER), ("02 09:00", WRONG), ("11 09:00", RIGHT)]);
    student(
        &dir,
        "flo",
        &[("01 09:00", &format!("pub struct Ours;\n{STARTER}")), ("11 09:00", RIGHT)],
    );

    let results = dir.grade();
    assert_marked(&results, "ada", &ada[2], 5.0);
    assert_marked(&results, "cy", &cy[3], 10.0);
    assert_marked(&results, "ben", &ben[2], 4.0);
    assert_marked(&results, "di", &di[0], 0.0);
    assert_marked(&results, "eve", &eve[1], 0.0);
    assert_eq!(results.concerns("eve"), ["files"]);
    assert_held(&results, "flo", "may be only a template");
    assert_eq!(results.printed.matches("the student's own word").count(), 1);
    assert!(dir.read("out/feedback/ada.txt").contains("Later commits change the work"));

    dir.grader().args(["appeal", "out", "ada"]).assert().success();
    for file in ["feedback/ada.html", "feedback/ada.txt", "grades.csv", "appeals/ada.html"] {
        assert!(dir.read(&format!("out/{file}")).contains(&ada[2]), "{file}");
    }
    std::fs::remove_dir_all(dir.path("class")).unwrap();
    dir.grader().args(["recheck", "out", "out/appeals/ada.html"]).assert().success();
}

#[test]
fn attempt_chooses_among_the_commits() {
    let dir = course();
    let history = [
        ("01 09:00", STARTER),
        ("08 09:00", HALF),
        ("09 09:00", WRONG),
        ("11 09:00", RIGHT),
        ("12 09:00", HALF),
    ];
    let (_, ada) = student(&dir, "ada", &history);
    let (repo, ben) = student(&dir, "ben", &[("09 09:00", RIGHT)]);
    repo.write("README.md", "Done.");
    repo.commit_all("12 09:00");

    for (rule, place, total) in
        [("first", 1, 5.0), ("last-on-time", 2, 0.0), ("best", 3, 9.0), ("last", 4, 3.0)]
    {
        set(&dir, &format!("attempt = '{rule}'"), "");
        let results = dir.grade();
        assert_marked(&results, "ada", &ada[place], total);
        assert_marked(&results, "ben", &ben[0], 10.0);
    }
}

#[test]
fn of_thousands_of_commits_only_those_that_could_count_are_run_or_kept() {
    let dir = course();
    let repo = Repo::new(&dir, "class/ada");
    // The deadline falls on number 1500.
    repo.import("10 11:45", (0..2000).map(|number| format!("{RIGHT}// Version {number}.\n")));
    let runs = || std::fs::read_dir(dir.path("out/store/evidence")).unwrap().count();
    let kept = || dir.read("out/store/class.json").matches("// Version").count();

    let at_the_deadline = repo.git(&["rev-parse", "HEAD~499"]);
    assert_marked(&dir.grade(), "ada", &at_the_deadline, 10.0);
    assert_eq!((runs(), kept()), (1, 2));
    set(&dir, "attempt = 'best'", "");
    assert_marked(&dir.grade(), "ada", &at_the_deadline, 10.0);
    assert_eq!((runs(), kept()), (1, 100));
}

#[test]
fn merges_and_odd_dates_give_the_right_commit_or_a_hold() {
    let dir = course();
    let merged_late = |id: &str, on_main: Option<&str>| {
        let (repo, _) = student(&dir, id, &[("01 09:00", STARTER)]);
        repo.git(&["checkout", "-qb", "side"]);
        let side = repo.commit("08 09:00", RIGHT);
        repo.git(&["checkout", "-q", "main"]);
        repo.write("README.md", "News.");
        repo.commit("09 09:00", on_main.unwrap_or(STARTER));
        repo.run("11 09:00", &["merge", "-q", "--no-edit", "-Xtheirs", "side"], "");
        side
    };
    let side = merged_late("ada", None);
    merged_late("ben", Some(HALF));
    student(&dir, "cy", &[("09 09:00", WRONG), ("12 09:00", HALF), ("09 10:00", RIGHT)]);
    let (_, di) = student(&dir, "di", &[("09 09:00", HALF), ("02 09:00", RIGHT)]);
    student(&dir, "eve", &[("09 09:00", HALF), ("2099-01-01 09:00", RIGHT)]);
    let (_, flo) = student(&dir, "flo", &[("09 09:00", RIGHT), ("2099-01-01 09:00", RIGHT)]);

    let results = dir.grade();
    assert_marked(&results, "ada", &side, 10.0);
    assert_held(&results, "ben", "merged only after the deadline");
    assert_held(&results, "cy", "follows one with a later date");
    assert_marked(&results, "di", &di[1], 10.0);
    assert_held(&results, "eve", "dated in the future");
    assert_marked(&results, "flo", &flo[0], 10.0);
}

#[rstest]
#[case::after_earlier_work(HALF)]
#[case::as_the_only_work(STARTER)]
fn work_that_was_written_on_time_and_committed_late_is_held(#[case] before: &str) {
    let dir = course();
    let history = [("01 09:00", STARTER), ("05 09:00", before), ("09 09:00", RIGHT)];
    let ada = student(&dir, "ada", &history).0.amend("11 09:00");
    let ben = student(&dir, "ben", &history).0.amend("10 09:00");
    let (repo, cy) = student(&dir, "cy", &history);
    repo.commit_all("09 10:00");
    repo.amend("11 09:00");

    let results = dir.grade();
    assert_held(&results, "ada", &format!("{} was written at 2024-03-09", &ada[..7]));
    assert_marked(&results, "ben", &ben, 10.0);
    assert_marked(&results, "cy", &cy[2], 10.0);
    assert_marked(&name(&dir, "ada", "09 09:00", &ada), "ada", &ada, 10.0);
}

#[test]
fn uncommitted_work_is_marked_once_it_is_committed_and_named() {
    let dir = course();
    let (repo, _) = student(&dir, "ada", &[("01 09:00", STARTER), ("09 09:00", HALF)]);
    repo.write("src/lib.rs", RIGHT);
    assert_held(&dir.grade(), "ada", "commit them and name that commit and its time in --times");
    let commit = repo.commit_all("20 09:00");
    assert_marked(&name(&dir, "ada", "10 09:00", &commit), "ada", &commit, 10.0);
}

#[test]
fn times_beat_the_dates_of_commits() {
    let dir = course();
    let both = [("01 09:00", STARTER), ("09 09:00", HALF), ("12 09:00", RIGHT)];
    let (_, ada) = student(&dir, "ada", &[("09 09:00", RIGHT)]);
    let (_, ben) = student(&dir, "ben", &[("01 09:00", STARTER), ("20 09:00", RIGHT)]);
    let [cy, di, eve, _, _] =
        ["cy", "di", "eve", "flo", "gus"].map(|id| student(&dir, id, &both).1);
    let rows = [
        "ada,2024-03-11 09:00,".to_string(),
        "ben,2024-03-10 09:00,".to_string(),
        format!("cy,2024-03-10 09:00,{}", &cy[2][..7].to_uppercase()),
        format!("di,2024-03-10 09:00,{}\ndi,2024-03-11 09:00,{}", di[1], di[2]),
        "flo,2024-03-10 09:00,".to_string(),
        "gus,2024-03-10 09:00,0123abc".to_string(),
    ];
    dir.write("times.csv", format!("ID,Submitted,Commit\n{}", rows.join("\n")));

    let results = dir.grade_with(&["class", "--times", "times.csv"]);
    assert_marked(&results, "ada", &ada[0], 9.0);
    assert_marked(&results, "ben", &ben[1], 10.0);
    assert_marked(&results, "cy", &cy[2], 10.0);
    assert_marked(&results, "di", &di[1], 5.0);
    assert_marked(&results, "eve", &eve[1], 5.0);
    assert_held(&results, "flo", "is dated later");
    assert_held(&results, "gus", "which the clone does not have");
    assert_marked(&dir.grade_with(&["class", "--forget", "times"]), "ada", &ada[0], 10.0);
}

#[test]
fn late_commits_hold_the_mark_if_lateness_may_have_been_forgiven() {
    let dir = course();
    set(&dir, "", "adda = '2024-03-12 12:00'");
    for id in ["ada", "bernard"] {
        student(&dir, id, &[("09 09:00", HALF), ("11 09:00", RIGHT)]);
    }
    dir.write(
        "overrides.toml",
        "format = 1\n[[override]]\nstudent = 'bernard'\nwaive = 'late'\nreason = 'Ill.'",
    );
    let results = dir.grade();
    assert_held(&results, "ada", "may be meant for it");
    assert_held(&results, "bernard", "attempt");
}

#[test]
fn a_platforms_record_beats_the_dates_of_commits() {
    let dir = course();
    let (_, hashes) = student(&dir, "lab", &[("08 09:00", HALF), ("09 09:00", RIGHT)]);
    let upload = zip(dir.tree("class"));
    dir.write("brightspace/52011-883 - Ada Quill - Mar 11, 2024 905 AM/lab.zip", &upload);
    dir.write("canvas/quillada_LATE_4411_90001_lab.zip", &upload);
    dir.write("moodle/Ada Quill_7301_assignsubmission_file/lab.zip", &upload);

    let results = dir.grade_with(&["brightspace"]);
    assert_marked(&results, "Ada Quill_52011", &hashes[1], 9.0);
    assert!(!results.printed.contains("own word"));
    assert_held(&dir.grade_with(&["canvas", "--fresh"]), "quillada_4411", "Canvas says");
    dir.write("times.csv", "ID,Submitted\n4411,2024-03-10 09:00");
    let results = dir.grade_with(&["canvas", "--fresh", "--times", "times.csv"]);
    assert_held(&results, "quillada_4411", "on time by the course file's due date");
    // Moodle's download has no times.
    assert_marked(&dir.grade_with(&["moodle", "--fresh"]), "Ada Quill_7301", &hashes[1], 10.0);
}
