//! What goes back after a regrade, from the first upload to the last.

use std::io::Cursor;

use predicates::str::contains;

use crate::support::Workdir;

const RIGHT: &str = "pub fn double(n: u8) -> u8 { n + n }\n";
const EXPORT: &str = "Student,ID,Section,Lab (88)\n    Points Possible,,,2\n\
    \"Ash, Zoë\",441,A,\n\"Elm, Bo\",442,A,\n\"Oak, Cy\",443,A,\n";

fn sent(dir: &Workdir, words: &[&str]) -> assert_cmd::assert::Assert {
    dir.grader().args(["sent", "out"]).args(words).assert()
}

fn in_the_zip(dir: &Workdir, name: &str) -> usize {
    zip::ZipArchive::new(Cursor::new(std::fs::read(dir.path(name)).unwrap())).unwrap().len()
}

#[test]
fn only_those_whose_marks_changed_are_sent_anything_again() {
    let dir = Workdir::new();
    let tests = "#[test] fn two() { assert_eq!(sample::double(2), 4) }\n\
        #[test] fn zero() { assert_eq!(sample::double(3), 6) }\n";
    dir.assign("", &[("src/lib.rs", RIGHT), ("tests/sums.rs", tests)]);
    dir.write("class/ashzoë_441_901_lib.rs", RIGHT.replace('+', "*"));
    dir.write("class/elmbo_442_902_lib.rs", RIGHT.replace("n + n", "2 * n"));
    dir.write("class/oakcy_443_903_lib.rs", RIGHT.replace("n + n", "n << 1"));
    dir.write("export.csv", EXPORT);
    let first =
        dir.grade_with(&["class", "--assignment", "assignment", "--gradebook", "export.csv"]);
    assert!(first.printed.contains("run `grader sent out 1`"), "{}", first.printed);

    // The instructor uploads, corrects a test, and only then says what was uploaded.
    dir.edit("assignment/tests/sums.rs", "(3), 6", "(0), 0");
    assert!(dir.grade().printed.contains("`grader sent out` lists them"));
    let whole = || {
        let mut tree = dir.tree("out");
        tree.retain(|(name, _)| !name.starts_with("store/") && !name.starts_with("changed/"));
        tree
    };
    let before = whole();
    sent(&dir, &[]).success().stdout(contains("  2  written "));
    sent(&dir, &["7"]).code(1).stderr(contains("no files have had the number 7"));
    sent(&dir, &["1"]).success().stdout(contains("Upload out/changed/canvas-feedback.zip"));
    assert!(whole() == before);

    let again = dir.grade().printed;
    assert!(again.contains("Upload out/changed/canvas-import.csv: 1 row,"), "{again}");
    assert!(
        again.contains("`grader sent out 3`") && !again.contains("Upload out/canvas"),
        "{again}"
    );
    assert_eq!(in_the_zip(&dir, "out/changed/canvas-feedback.zip"), 1);
    assert_eq!(
        dir.read("out/changed/canvas-import.csv"),
        "Student,ID,Section,Lab (88)\n    Points Possible,,,2\n\"Ash, Zoë\",441,A,2\n"
    );
    let news = "Your mark was 1 out of 2, and is now 2 out of 2. Why: the assignment changed;";
    assert!(dir.read("out/changed/feedback/ashzoë_441.html").contains(news));

    sent(&dir, &["3"]).success().stdout(contains("There is nothing to send"));
    assert!(!dir.path("out/changed").exists() && !dir.path("out/kept").exists());

    dir.write(
        "theirs.toml",
        "format = 1\n[[override]]\nstudent = '442'\ntotal = 1\nreason = 'Why.'\n",
    );
    dir.grader()
        .args(["merge", "out", "theirs.toml"])
        .assert()
        .stdout(contains("`grader sent out 4`"));
    assert!(dir.read("out/changed/feedback/elmbo_442.txt").contains("a decision about the total"));
    sent(&dir, &["3", "--undo"]).success();
    assert_eq!(in_the_zip(&dir, "out/changed/canvas-feedback.zip"), 2);

    dir.write("out/store/editions.json", "{\"al");
    sent(&dir, &[]).success().stderr(contains("the whole class counts as not yet sent"));
    assert!(!dir.path("out/changed").exists());
    assert_eq!(in_the_zip(&dir, "out/canvas-feedback.zip"), 3);
}
