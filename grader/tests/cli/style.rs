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
