//! Courses that mark a commit of each student's clone.

mod again;
mod branches;
mod choosing;
mod classroom50;
mod repo;
mod shapes;
mod template;

use repo::Repo;

use crate::support::{Results, Workdir};

const STARTER: &str = "pub fn double(n: u32) -> u32 {\n    todo!()\n}\n";
/// These earn 0, 5 and 10 marks.
const WRONG: &str = "pub fn double(_: u32) -> u32 { 1 }\n";
const HALF: &str = "pub fn double(n: u32) -> u32 { n * n }\n";
const RIGHT: &str = "pub fn double(n: u32) -> u32 { n + n }\n";

/// Work is due on 10 March 2024, at noon and ten minutes, and a late day costs one mark in ten.
fn course() -> Workdir {
    let dir = Workdir::bare();
    let tests = "#[test] fn two() { assert_eq!(sample::double(2), 4); }\n\
                 #[test] fn three() { assert_eq!(sample::double(3), 6); }\n";
    let files = [
        ("src/lib.rs", "pub fn double(n: u32) -> u32 {\n    n * 2\n}\n"),
        ("tests/public.rs", tests),
        ("assignment.toml", "format = 1\n[penalties]\nsubmission-files = 50\nbuild-artifacts = 50"),
    ];
    dir.assign("edition = '2021'", &files);
    set(&dir, "", "");
    dir
}

fn set(dir: &Workdir, submissions: &str, extensions: &str) {
    dir.set(&format!(
        "assignment = 'assignment'\n[marks]\ntests = [5, 5]\n\
         [late]\ndue = '2024-03-10 12:00'\ntime_zone = 'UTC'\ngrace_minutes = 10\n\
         [late.extensions]\n{extensions}\n[submissions]\ngit = true\n{submissions}"
    ));
}

/// A clone in the class with these commits, and their hashes.
fn student(dir: &Workdir, id: &str, commits: &[(&str, &str)]) -> (Repo, Vec<String>) {
    let repo = Repo::new(dir, &format!("class/{id}"));
    let hashes = commits.iter().map(|(when, code)| repo.commit(when, code)).collect();
    (repo, hashes)
}

/// Marks the class with one commit named in a table of times.
fn name(dir: &Workdir, id: &str, when: &str, commit: &str) -> Results {
    dir.write("times.csv", format!("ID,Submitted,Commit\n{id},2024-03-{when},{}", &commit[..7]));
    dir.grade_with(&["class", "--times", "times.csv"])
}

#[track_caller]
fn assert_marked(results: &Results, id: &str, commit: &str, total: f64) {
    let marked = results.of(id);
    let found = (marked["commit"].as_str(), results.total(id), &marked["provisional"]);
    assert_eq!(found, (Some(commit), total, &false.into()), "{id}: {}", marked["review"]);
}

#[track_caller]
fn assert_held(results: &Results, id: &str, why: &str) {
    let (marked, review) = (results.of(id), &results.of(id)["review"]);
    let is_it = |item: &serde_json::Value| {
        item["holds"] == true && item["message"].as_str().unwrap().contains(why)
    };
    assert!(review.as_array().unwrap().iter().any(is_it), "{id}: {review}");
    assert_eq!(marked["provisional"], true);
}
