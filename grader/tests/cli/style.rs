//! What only a whole run shows of style and paths: the flag, and the handout's own file names.

use crate::support::Workdir;

#[test]
fn comments_that_may_be_filler_reach_the_review_list() {
    let dir = Workdir::new();
    let model = "pub fn sum_of_squares(numbers: &[u32]) -> u32 {\n    // Square each number.\n    \
                 numbers.iter().map(|number| number * number).sum()\n}\n";
    let settings = "format = 1\n[style]\ncomments = 1\nexplain = ['sum_of_squares']";
    let test = "#[test]\nfn sums() { assert_eq!(sample::sum_of_squares(&[1, 2]), 5); }";
    dir.assign("", &[("src/lib.rs", model), ("tests/all.rs", test), ("assignment.toml", settings)]);
    dir.write("class/ada/lib.rs", model.replace("Square each number", "Process the data"));
    let results = dir.grade_assignment();
    assert_eq!(results.of("ada")["style"]["marks"], 1.0);
    assert!(results.each("ada", "review", "message").concat().contains("may be filler"));
}

#[test]
fn the_rule_about_paths_knows_a_renamed_list() {
    let dir = Workdir::with("word_list = 'ours.txt'");
    dir.write("ours.txt", "ANT\nBEE");
    let model = "pub fn one() -> usize {\n    1\n}\n";
    let settings =
        "format = 1\nword_list = 'all.txt'\n[rules]\npaths = true\n[penalties]\ninterface = 5";
    let test = "#[test]\nfn is_one() { assert_eq!(sample::one(), 1); }";
    dir.assign("", &[("src/lib.rs", model), ("tests/all.rs", test), ("assignment.toml", settings)]);
    dir.write("assignment/all.txt", "CAT");
    for (id, path) in [("right", "ours.txt"), ("wrong", "data/ours.txt")] {
        let body = format!("std::fs::read({path:?}).map_or(1, |_| 1)");
        dir.write(&format!("class/{id}/lib.rs"), model.replace('1', &body));
    }
    let results = dir.grade_assignment();
    assert_eq!(results.each("right", "penalties", "rule"), [""; 0]);
    assert!(results.each("wrong", "penalties", "reason")[0].contains("copy is `ours.txt`"));
}

#[test]
fn the_checker_and_the_grader_follow_the_models_names_and_the_courses_formatting() {
    let dir = Workdir::with("assignment = 'assignment'");
    let model = "pub fn walk(text: &str) -> usize {\n  let q = text.trim();\n  let w = q.trim();\n  \
                 let tmp = w.trim();\n  let okapi = tmp.trim();\n  okapi.len()\n}\n";
    let test = "#[test]\nfn walks() { assert_eq!(sample::walk(\" a\"), 1); }";
    let files = [
        ("src/lib.rs", model),
        ("tests/all.rs", test),
        ("assignment.toml", "format = 1\n[style]\nnames = 1\nformatting = 1"),
        ("rustfmt.toml", "\u{feff}tab_spaces = 2\r\nreorder_imports = true\r\n"),
    ];
    dir.assign("edition = '2024'", &files);
    dir.grader().args(["handout", "handout"]).assert().success();
    let rules = dir.read("handout/.cargo/checker/rules.json");
    let rules: serde_json::Value = serde_json::from_str(&rules).unwrap();
    let names = &rules["interface"]["model_names"];
    assert_eq!(names["excused"].as_array().unwrap().len(), 3);
    assert_eq!(names["others"], serde_json::json!([]));
    assert!(!names.to_string().contains("tmp"));

    dir.write("handout/src/lib.rs", model);
    crate::checker::checker(&dir).assert().stdout(predicates::str::contains("Style marks: 2 / 2"));
    dir.write("class/ada/lib.rs", model);
    dir.write("class/bob/lib.rs", model.replace("  ", "    ").replace("okapi", "z"));
    let results = dir.grade();
    assert_eq!(results.of("ada")["style"]["marks"], 2.0);
    assert!(results.each("bob", "findings", "rule").iter().all(|rule| *rule == "formatting"));
    assert_eq!(results.of("bob")["style"]["marks"], 1.8);
}

#[test]
fn work_that_compiles_and_cannot_be_read_is_held() {
    let dir = Workdir::new();
    let model = "pub fn one() -> u8 {\n    1\n}\n";
    let test = "extern crate sample;\n#[test]\nfn is_one() { assert_eq!(sample::one(), 1); }";
    let settings = "format = 1\n[style]\nnames = 1";
    dir.assign("", &[("src/lib.rs", model), ("tests/all.rs", test), ("assignment.toml", settings)]);
    // In the edition of 2015, `async` is a name like any other.
    dir.write("class/old/lib.rs", model.replace("    1", "    let async = 1;\n    async"));
    dir.write("class/broken/lib.rs", model.replace("    1", "    let = 1;"));
    let results = dir.grade_assignment();
    let is_unread = |id| results.each(id, "review", "message").concat().contains("could not read");
    assert!(is_unread("old") && !is_unread("broken"));
    assert_eq!(results.of("old")["provisional"], true);
}
