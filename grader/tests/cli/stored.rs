//! All that release 20cf5ea stored still opens whole. `data/release-20cf5ea` is a course as that
//! release left it, and must never change. The class is model-written: elm has resubmitted, oak's
//! work does not compile, and yew is late. Two invented markers have made decisions of most kinds.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::checker::checker;
use crate::released::assert_kept;
use crate::support::{CACHE, GRADER, Results, Workdir};

const TOTALS: [f64; 4] = [10.0, 7.5, 3.0, 4.75];

fn course() -> Workdir {
    let dir = Workdir::bare();
    dir.copy("tests/data/release-20cf5ea", "");
    dir
}

/// That release asked to confirm elm's part marks for a test that is now passed. They simply end.
fn old_results(dir: &Workdir) -> Results {
    let mut old = dir.results("out");
    old.json["submissions"][1]["review"] = Value::Array(Vec::new());
    old
}

fn printed(dir: &Workdir, command: &str) -> String {
    let run = dir.grader().args(command.split(' ')).assert().success();
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}

#[test]
fn its_class_is_marked_again_with_every_decision_and_the_resubmission() {
    let dir = course();
    let (kept, key) = (["overrides.toml", "out/blackboard-import.csv"], dir.read("out/.check-key"));
    let (old, before) = (old_results(&dir), kept.map(|name| dir.read(name)));
    assert_eq!(["ash", "elm", "oak", "yew"].map(|id| old.total(id)), TOTALS);
    let history = printed(&dir, "history out");

    let new = dir.grade();
    assert_kept(&old.json, &new.json, "results");
    assert!(new.printed.contains("elm keeps the resubmission"), "{}", new.printed);
    assert!(new.printed.contains("No mark has changed"), "{}", new.printed);
    assert_eq!(kept.map(|name| dir.read(name)), before);
    assert_eq!((printed(&dir, "history out"), dir.read("out/store/key")), (history, key));
}

#[test]
fn its_copies_of_the_work_serve_when_the_downloads_are_gone() {
    let dir = course();
    let mended = dir.read("late/elm/lib.rs").replace("hours(minutes),", "hours(minutes) % 24,");
    for gone in ["class", "late", "out/evidence"] {
        fs::remove_dir_all(dir.path(gone)).unwrap();
    }
    dir.write("again/oak/lib.rs", mended);
    let (old, new) = (old_results(&dir), dir.grade_with(&["again/oak"]));
    assert_eq!(new.failed("oak"), "");
    for id in ["ash", "elm", "yew"] {
        assert_kept(old.of(id), new.of(id), id);
    }
}

#[test]
fn its_history_and_its_appeal_file_are_read() {
    let dir = course();
    let history = printed(&dir, "history out elm");
    for change in ["first marked", "the work changed", "to 7.5/10: the decision \"Test 3 is set"] {
        assert!(history.contains(change), "{history}");
    }
    dir.grader().args(["appeal", "out", "elm", "--out", "new.html"]).assert().success().stderr("");
    let page = dir.read("new.html");
    for wanted in ["did not mention later days", "work changed", "div_euclid"] {
        assert!(page.contains(wanted), "{wanted}");
    }

    // The engine is another one by now, and that is said. The work and its result are the same.
    let same = ["Fingerprint of the work", "Check of the secret", "Tests passed", "Arithmetic"];
    let run = dir.grader().args(["recheck", "out", "out/appeals/elm.html"]).assert();
    let run = run.code(1).stderr(contains("The result is the same."));
    same.iter().fold(run, |run, line| run.stdout(contains(format!("same     {line}"))));
}

/// `grader review`, until this is dropped.
struct Review(Child);

impl Drop for Review {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn its_output_folder_is_reviewed_even_far_from_its_course() {
    let dir = Workdir::bare();
    dir.copy("tests/data/release-20cf5ea/out", "out/");
    let mut command = Command::new(GRADER);
    command.envs([CACHE]).current_dir(dir.path("")).args(["review", "out", "--port", "0"]);
    let mut review = Review(command.stdout(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(review.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let (host, key) = line.strip_prefix("Open http://").unwrap().split_once("/#key=").unwrap();

    let mut stream = TcpStream::connect(host).unwrap();
    let headers = format!("Host: {host}\r\nAuthorization: Bearer {key}\r\nConnection: close");
    write!(stream, "GET /api/class HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    let answer = std::io::read_to_string(stream).unwrap();
    let class: Value = serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap();
    let students = class["students"].as_array().unwrap();
    assert_eq!(students.iter().map(|student| student["total"].clone()).collect::<Vec<_>>(), TOTALS);
    let open = students.iter().map(|student| student["open"].as_array().unwrap().len());
    assert_eq!(open.collect::<Vec<_>>(), [0, 0, 0, 1]);
}

#[test]
fn its_rules_for_the_checker_are_read() {
    let dir = course();
    dir.write("handout/.cargo/checker/rules.json", dir.read("rules.json"));
    dir.write("handout/Cargo.toml", dir.read("assignment/Cargo.toml"));
    dir.write("handout/src/lib.rs", dir.read("class/yew/lib.rs").replace("pub fn show", "fn show"));
    let findings = contains("Style marks: ").and(contains("(10% of the full marks)"));
    checker(&dir).assert().success().stdout(contains("Clock").and(findings));
    assert!(dir.path("handout/hand-in.zip").exists());
}
