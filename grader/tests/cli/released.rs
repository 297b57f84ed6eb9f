//! What release 75e44eb read and wrote still works, and gives the same marks. The files in
//! `data/release-75e44eb` are those of one of its runs on the demo's samples, and must never change.

use serde_json::Value;

use crate::support::Workdir;

/// Sentences may be reworded, the machine may differ, and an example may be another one.
const FREE_TO_CHANGE: [&str; 8] =
    ["toolchain", "sandbox", "feedback", "reason", "example", "text", "message", "score"];

/// The changelog has its upgrade step.
const WITHDRAWN: &str = "follows_from_words";

/// Every field of `old` is in `new`, with the same value.
pub fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old.iter().filter(|(key, _)| *key != WITHDRAWN) {
                let own = new.get(key).unwrap_or_else(|| panic!("{place} has no {key}"));
                if !FREE_TO_CHANGE.contains(&&**key) {
                    assert_kept(value, own, &format!("{place}.{key}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_kept(old, new, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

/// Columns may be added to the sheet, at its end. A waiver has been reworded for students, and a
/// name has gained code marks.
fn assert_columns_kept(old: &str, new: &str, is_kept: impl Fn(&&str) -> bool) {
    let new = new.replace("The penalty for late work is", "The late penalty is");
    let new = new.replace("without `Scrabble::scores`", "without Scrabble::scores");
    assert_eq!(old.lines().count(), new.lines().count());
    for (old, new) in old.lines().zip(new.lines()).filter(|(old, _)| is_kept(old)) {
        assert!(new.starts_with(&format!("{old},")), "{old}\nhas become\n{new}");
    }
}

#[test]
fn its_course_overrides_and_output_folder_give_the_same_marks() {
    let dir = Workdir::bare();
    dir.copy("tests/data/release-75e44eb", "");
    let (mut old, grades, seen) =
        (dir.results("out"), dir.read("out/grades.csv"), dir.read("out/overrides-seen.json"));
    old.ids().iter().for_each(|id| dir.copy(&format!("assets/demo/{id}"), &format!("class/{id}/")));

    let mut new = dir.grade();
    let example = |results: &crate::support::Results| {
        results.of("compares-sets")["tests"][3]["example"]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!(example(&old), example(&new));
    // Pairs that are about as unlike may change places.
    for results in [&mut old, &mut new] {
        results.json["similar"]
            .as_array_mut()
            .unwrap()
            .sort_by_key(|pair| format!("{} {}", pair["a"], pair["b"]));
    }
    assert_kept(&old.json, &new.json, "results");
    assert_columns_kept(&grades, &dir.read("out/grades.csv"), |_| true);
    let [old, new] = [seen, dir.read("out/store/seen.json")]
        .map(|json| serde_json::from_str::<Value>(&json).unwrap());
    for (entry, work) in old["written_for"].as_object().unwrap() {
        assert!(new["written_for"][entry].as_str().unwrap().starts_with(work.as_str().unwrap()));
    }
}

#[test]
fn one_resubmission_into_its_output_folder_keeps_everyone_else() {
    let dir = Workdir::bare();
    dir.copy("tests/data/release-75e44eb", "");
    dir.write("out/feedback/unfinished.html", "as it was");
    dir.copy("assets/demo/right-by-counting", "again/type-error/");
    let (old, grades) = (dir.results("out"), dir.read("out/grades.csv"));
    let is_kept = |line: &&str| !line.starts_with("type-error");
    for _ in 0..2 {
        let new = dir.grade_with(&["again/type-error"]);
        assert_eq!((new.ids(), new.failed("type-error")), (old.ids(), String::new()));
        for id in old.ids().into_iter().filter(is_kept) {
            assert_kept(old.of(id), new.of(id), id);
        }
        assert_columns_kept(&grades, &dir.read("out/grades.csv"), is_kept);
        assert_eq!(dir.read("out/feedback/unfinished.html"), "as it was");
        assert_eq!(new.json["similar"].as_array().unwrap().len(), 6);
        assert!(new.printed.contains("no copy of the work of 4 submissions"), "{}", new.printed);
    }
}

#[test]
fn its_output_folder_is_never_marked_with_a_new_course_file() {
    let dir = Workdir::bare();
    dir.copy("tests/data/release-75e44eb/out", "out/");
    dir.copy("assets/demo/unfinished", "unfinished/");
    let run = dir.grader().args(["grade", "unfinished", "--out", "out"]).assert();
    run.code(1).stderr(predicates::str::contains("Name it with --course"));
}
