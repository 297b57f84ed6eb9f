//! Copy detection on a labelled class of model-written solutions.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Results, Solution, Workdir};

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data")
}

fn sample(id: &str) -> Solution {
    let read = |name| std::fs::read_to_string(data().join("class").join(id).join(name)).unwrap();
    Solution { tile: read("tile.rs"), scrabble: read("scrabble.rs") }
}

/// `s06` for both `s06` and `copy-of-s06-level-1`.
fn origin(id: &str) -> &str {
    &id.trim_start_matches("copy-of-")[..3]
}

fn pairs(results: &Results) -> &[Value] {
    results.json["similar"].as_array().unwrap()
}

fn flagged(results: &Results) -> Vec<[&str; 2]> {
    let flagged = pairs(results).iter().filter(|pair| pair["review"] == true);
    flagged.map(|pair| ["a", "b"].map(|side| pair[side].as_str().unwrap())).collect()
}

fn is_a_copy(pair: &&Value) -> bool {
    origin(pair["a"].as_str().unwrap()) == origin(pair["b"].as_str().unwrap())
}

/// Marks the samples that are `wanted` as a class called `name`.
fn grade(dir: &Workdir, name: &str, wanted: impl Fn(&str) -> bool) -> Results {
    for entry in std::fs::read_dir(data().join("class")).unwrap() {
        let id = entry.unwrap().file_name().into_string().unwrap();
        if wanted(&id) {
            dir.put(&format!("{name}/{id}/"), &sample(&id));
        }
    }
    dir.grade_with(&[name, "--fresh"])
}

/// `initials` are those of the honest solutions in it.
fn assert_marked_as_labelled_and_not_flagged(dir: &Workdir, initials: &[char], size: usize) {
    let honest = grade(dir, "honest", |id| id.starts_with(initials));
    assert_eq!((honest.ids().len(), pairs(&honest).len()), (size, 50));
    assert_eq!(flagged(&honest), [[""; 2]; 0]);
    let labels = std::fs::read_to_string(data().join("labels.tsv")).unwrap();
    for line in labels.lines().skip(1).filter(|line| line.starts_with(initials)) {
        let (id, label) = line.split_once('\t').unwrap();
        assert_eq!(honest.failed(id).is_empty(), label == "right", "{line}");
        assert!(honest.each(id, "penalties", "rule").is_empty(), "{id}");
        assert!(!honest.each(id, "review", "kind").contains(&"copied-solution"), "{id}");
    }
}

fn assert_copies_come_first(dir: &Workdir, initial: char, copies: usize, found: usize) {
    let part = grade(dir, "part", |id| origin(id).starts_with(initial));
    assert!(
        pairs(&part).windows(2).all(|two| two[0]["score"].as_f64() >= two[1]["score"].as_f64())
    );
    let top = pairs(&part)[..copies].iter().filter(is_a_copy).count();
    println!("{top} of the top {copies} are copies; {} are flagged", flagged(&part).len());
    assert!(top >= found, "{:#?}", &pairs(&part)[..copies + 4]);
    assert!(flagged(&part).len() >= copies / 2);
    assert!(flagged(&part).iter().all(|[a, b]| origin(a) == origin(b)));
}

#[test]
fn the_held_out_labelled_class_is_marked_as_labelled_and_its_copies_come_first() {
    let dir = Workdir::new();
    assert_marked_as_labelled_and_not_flagged(&dir, &['t'], 48);
    assert_copies_come_first(&dir, 't', 18, 16);
}

#[test]
#[ignore = "it marks 183 submissions, which is too slow for every run"]
fn so_is_the_labelled_class_that_was_tuned_on() {
    let dir = Workdir::new();
    assert_marked_as_labelled_and_not_flagged(&dir, &['s', 't'], 147);
    assert_copies_come_first(&dir, 's', 36, 32);
}

#[test]
fn starters_and_textbook_work_are_not_flagged_but_a_ring_across_terms_is() {
    let dir = Workdir::new();
    dir.grader().args(["handout", "handout"]).assert().success();
    let starter = Solution {
        tile: dir.read("handout/src/tile.rs"),
        scrabble: dir.read("handout/src/scrabble.rs"),
    };
    for (id, solution) in [
        ("blank-1", &starter),
        ("blank-2", &starter),
        ("plain-1", &sample("s01")),
        ("plain-2", &sample("s45")),
    ] {
        dir.submit(id, solution);
    }
    let before = dir.grade();
    assert_eq!((pairs(&before).len(), flagged(&before).len()), (6, 0));

    dir.submit("one", &sample("s17"));
    dir.submit("two", &sample("copy-of-s17-level-5"));
    dir.put("2026/old/", &sample("s17"));
    dir.put("2026/older/", &sample("s17"));
    let results = dir.grade_with(&["class", "--earlier", "2026"]);
    assert!(
        flagged(&results).contains(&["one", "2026/old"])
            && !flagged(&results).contains(&["2026/old", "2026/older"])
    );
    assert!(dir.read("out/report.html").contains("A group of 4"));
    assert_eq!((results.ids().len(), results.total("plain-1")), (6, before.total("plain-1")));
}

#[test]
fn given_code_and_work_that_passes_nothing_are_no_copies() {
    let given = std::fs::read_to_string(data().join("../../assignments/basic/src/lib.rs")).unwrap();
    let with_task = |body: &str| format!("{given}\npub fn weeks(days: u32) -> u32 {{ {body} }}");
    let test = "#[test] fn weeks() { assert_eq!(sample::weeks(sample::day_of_year(1, 1, 8).unwrap()), 2) }";
    let dir = Workdir::new();
    let model = with_task("(0..days).step_by(7).count() as u32");
    dir.assign("edition = '2024'", &[("src/lib.rs", &model), ("tests/check.rs", test)]);
    dir.write("class/ada/src/lib.rs", with_task("days.div_ceil(7)"));
    dir.write("class/bo/src/lib.rs", with_task("todo!()"));
    let results = dir.grade_assignment();
    assert_eq!((results.total("ada"), flagged(&results).len()), (1.0, 0));
    assert!(results.ids().iter().all(|id| results.each(id, "review", "kind").is_empty()));

    // Once the grader knows that nothing came written, the same code is a copy, if it passes a test.
    dir.write(
        "assignment/starter/src/lib.rs",
        "pub fn weeks(days: u32) -> u32 { todo!() }\n\
        pub fn day_of_year(year: u32, month: u32, day: u32) -> Option<u32> { todo!() }",
    );
    let results = dir.grade_assignment();
    assert_eq!(results.each("ada", "review", "kind"), ["copied-solution"]);
    assert_eq!(results.each("bo", "review", "kind"), [""; 0]);

    dir.write("assignment/starter/src/lib.rs", with_task("todo!()"));
    let results = dir.grade_assignment();
    assert_eq!((results.each("ada", "review", "kind").len(), flagged(&results).len()), (0, 0));
}

#[test]
fn a_disguised_model_is_flagged_even_in_a_class_of_one() {
    let dir = Workdir::new();
    let mut copy = Solution::model();
    copy.scrabble = copy.scrabble.replace("letters_left", "pool").replace("has_tiles_for", "fits");
    dir.submit("copy", &copy);
    let results = dir.grade();
    assert_eq!(results.each("copy", "review", "kind"), ["copied-solution"]);
    assert_eq!(results.total("copy"), 20.0);
}
