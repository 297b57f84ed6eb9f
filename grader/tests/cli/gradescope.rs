//! The autograder's zip, unpacked into Gradescope's layout and run by its own two scripts.

use std::process::Command;

use assert_cmd::prelude::*;
use serde_json::{Value, json};

use crate::platforms::DUE;
use crate::support::{Solution, Workdir, hide_landlock, is_root};

fn set_up(dir: &Workdir) {
    dir.grader().args(["gradescope", "bundle.zip"]).assert().success();
    let bundle = std::fs::File::open(dir.path("bundle.zip")).unwrap();
    zip::ZipArchive::new(bundle).unwrap().extract(dir.path("autograder/source")).unwrap();
    std::fs::copy(
        dir.path("autograder/source/run_autograder"),
        dir.path("autograder/run_autograder"),
    )
    .unwrap();
    std::fs::set_permissions(dir.path(""), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    Command::new("bash").arg(dir.path("autograder/source/setup.sh")).assert().success();
}

fn run(dir: &Workdir, solution: &Solution, created_at: &str, own_due_date: &str) -> Value {
    dir.put("autograder/submission/", solution);
    run_as_it_lies(dir, created_at, own_due_date)
}

fn run_as_it_lies(dir: &Workdir, created_at: &str, own_due_date: &str) -> Value {
    let due = "2027-06-03T18:00:00.000000-07:00";
    let user = json!({"name": "Zoë Ash", "email": "za@example.edu", "sid": null, "assignment": {"due_date": if own_due_date.is_empty() { due } else { own_due_date }}});
    let metadata = json!({"id": 501, "created_at": created_at, "assignment": {"due_date": due, "total_points": "20.0"}, "users": [user]});
    dir.write("autograder/submission_metadata.json", metadata.to_string());
    let mut script = Command::new(dir.path("autograder/run_autograder"));
    // Gradescope runs as root, perhaps without Landlock. Anyone else needs Landlock to run at all.
    if is_root() {
        hide_landlock(&mut script);
    }
    script.env("CARGO_NET_OFFLINE", "true").assert().success();
    serde_json::from_str(&dir.read("autograder/results/results.json")).unwrap()
}

fn shown_at_once(results: &Value) -> String {
    let rows =
        results["tests"].as_array().unwrap().iter().filter(|row| row["visibility"] == "visible");
    rows.chain([&results["output"]]).map(Value::to_string).collect()
}

#[test]
fn the_autograder_marks_as_a_local_run_does() {
    let dir = Workdir::with(&format!("{DUE}[limits]\ncpu_seconds = 1"));
    set_up(&dir);

    let (on_time, late) = ("2027-06-03T18:00:00.900000-07:00", "2027-06-03T18:00:01.000000-07:00");
    let right = run(&dir, &Solution::model(), on_time, "");
    assert_eq!(right["score"], 20.0);

    // This fault shows only in a hidden test, so nothing that is visible may differ.
    let subtle = Solution::model().edit("word.len() > self", "word.len() >= self");
    dir.submit("s", &subtle);
    let local = dir.grade().total("s");
    let results = run(&dir, &subtle, late, "");
    assert_eq!(results["score"], local - 2.0);
    assert_eq!(shown_at_once(&results), shown_at_once(&right));
    assert_eq!(run(&dir, &subtle, late, "2027-06-05T18:00:00.000000-07:00")["score"], local);

    let broken =
        run(&dir, &Solution::model().edit("scores.sort();", "scores.sort(1);"), on_time, "");
    let shown = shown_at_once(&broken);
    assert!(
        shown.contains("src/scrabble.rs:")
            && shown.contains("Test 6 Passed")
            && shown.contains("Test 7 Failed")
    );

    let course = dir.path("autograder/source/course.toml");
    for theft in [
        format!("panic!(\"{{:?}}\", std::fs::read_to_string({course:?}))"),
        format!("compile_error!(include_str!({course:?}))"),
    ] {
        let results = run(&dir, &Solution::model().body("scores", &theft), on_time, "").to_string();
        let was_refused = results.contains("ermission") || results.contains("No such file");
        assert!(was_refused && !results.contains("a-secret-for-tests"), "{results}");
    }

    dir.write("autograder/source/course.toml", "damaged");
    assert_eq!(run(&dir, &Solution::model(), on_time, "")["extra_data"]["status"], "grader-error");
}

#[test]
fn the_zip_has_only_the_assignment_in_use_and_builds_it_as_its_workspace_does() {
    let dir = crate::owners::member();
    set_up(&dir);
    let carried = dir.tree("autograder/source");
    let names: Vec<&str> = carried.iter().map(|(name, _)| &**name).collect();
    let is_spare = |name: &&&str| {
        ["labs/two", "one/appeal.html", "marks.csv", "assignments/scrabble", "assets/demo"]
            .iter()
            .any(|part| name.contains(part))
    };
    assert_eq!(names.iter().find(is_spare), None);
    // Nor does the program hold the built-in solution.
    let solution = regex::bytes::Regex::new(r"fn has_tiles_for\(&self").unwrap();
    let holds_it = |path: &std::path::Path| solution.is_match(&std::fs::read(path).unwrap());
    assert!(
        holds_it(crate::support::GRADER.as_ref())
            && !holds_it(&dir.path("autograder/source/grader"))
    );

    dir.write("autograder/submission/lib.rs", "pub fn hash(n: u8) -> u8 { 31 * n }");
    assert_eq!(run_as_it_lies(&dir, "2027-06-01T18:00:00.000000-07:00", "")["score"], 1.0);
}

#[test]
fn the_built_in_assignment_travels_inside_the_program() {
    let dir = Workdir::new();
    dir.grader().args(["gradescope", "bundle.zip"]).assert().success();
    let bundle = std::fs::File::open(dir.path("bundle.zip")).unwrap();
    zip::ZipArchive::new(bundle).unwrap().extract(dir.path("source")).unwrap();
    assert!(dir.path("source/package/assignments/scrabble/src/tile.rs").exists());
    assert!(!dir.path("source/package/assignments/board").exists());
    let mut program = Command::new(dir.path("source/grader"));
    program.args(["new", "copy", "--from", "scrabble"]).current_dir(dir.path(""));
    program.envs([crate::support::CACHE]).assert().success();
    assert_eq!(
        dir.read("copy/src/scrabble.rs"),
        dir.read("source/package/assignments/scrabble/src/scrabble.rs")
    );
}
