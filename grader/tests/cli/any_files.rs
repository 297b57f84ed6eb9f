//! How submitted files are matched to those of any assignment, on two small crates.

use rstest::rstest;

use crate::support::{Results, Workdir, zip};

const MANIFEST: &str = "[package]\nname = 'counting'\nversion = '0.1.0'\nedition = '2021'\n";
const PENALTIES: &str = "[penalties]\nsubmission-files = 25\nbuild-artifacts = 25\n";

// The larger crate has four files and four tests of one mark, one for each file.
const LIB: &str = "pub mod game;\npub mod north;\npub mod south;\npub fn one() -> u32 { 1 }\n";
const GAME: &str = "pub struct Game;\nimpl Game { pub fn two() -> u32 { 2 } }\n";
const NORTH: &str = "pub fn three() -> u32 { 3 }\n";
const SOUTH: &str = "pub fn four() -> u32 { 4 }\n";
const TESTS: &str = "
#[test] fn a() { assert_eq!(counting::one(), 1); }
#[test] fn b() { assert_eq!(counting::game::Game::two(), 2); }
#[test] fn c() { assert_eq!(counting::north::three(), 3); }
#[test] fn d() { assert_eq!(counting::south::four(), 4); }
";
const SUBMIT: &str =
    "submit = ['src/lib.rs', 'src/game.rs', 'src/north/mod.rs', 'src/south/mod.rs']\n";

// The smaller has only `lib.rs`, and one test.
const ANSWER: &str = "pub fn answer() -> u32 { 42 }\n";
const WRONG_ANSWER: &str = "pub fn answer() -> u32 { 0 }\n";
const ASKS_HELPER: &str = "mod helper;\npub fn answer() -> u32 { helper::answer() }\n";

/// Paths, each with its text.
type Files<'a> = &'a [(&'a str, &'a str)];

const LOOSE: Files =
    &[("lib.rs", LIB), ("game.rs", GAME), ("north/mod.rs", NORTH), ("south/mod.rs", SOUTH)];

/// Code that lies beside a crate's source, under the names that its source has.
const BESIDE: Files = &[
    ("tests/game.rs", "pub struct Game;\n"),
    ("tests/public/main.rs", "fn main() {}\n"),
    ("tests/common/mod.rs", "pub fn set_up() {}\n"),
    ("examples/lib.rs", WRONG_ANSWER),
    ("benches/lib.rs", WRONG_ANSWER),
    (".meta/lib.rs", WRONG_ANSWER),
];

fn put(dir: &Workdir, prefix: &str, files: Files) {
    files.iter().for_each(|(path, text)| dir.write(&format!("{prefix}{path}"), text));
}

fn set_assignment(sources: Files, tests: &str, settings: &str) -> Workdir {
    let dir = Workdir::with("assignment = 'assignment'\n");
    put(&dir, "assignment/src/", sources);
    let settings = format!("format = 1\n{settings}{PENALTIES}");
    let others =
        [("Cargo.toml", MANIFEST), ("tests/game.rs", tests), ("assignment.toml", &settings)];
    put(&dir, "assignment/", &others);
    dir
}

fn four_files(settings: &str) -> Workdir {
    set_assignment(LOOSE, TESTS, settings)
}

fn one_file() -> Workdir {
    let tests = "#[test] fn a() { assert_eq!(counting::answer(), 42); }\n";
    set_assignment(&[("lib.rs", ANSWER)], tests, "")
}

#[track_caller]
fn assert_total(results: &Results, id: &str, total: f64) {
    assert_eq!(results.total(id), total, "{:#}", results.of(id));
}

/// All that the instructor is asked to look at in a submission.
fn flags(results: &Results, id: &str) -> String {
    results.each(id, "review", "message").join("\n")
}

fn penalties(results: &Results, id: &str) -> String {
    results.each(id, "penalties", "reason").join("\n")
}

#[rstest]
fn files_are_matched_by_the_end_of_their_path(#[values(SUBMIT, "")] settings: &str) {
    let dir = four_files(settings);
    put(&dir, "class/crate/work/src/", LOOSE);
    put(&dir, "class/loose/", LOOSE);
    put(&dir, "class/in-a-folder-called-north/north/", LOOSE);
    put(&dir, "class/tested/src/", LOOSE);
    put(&dir, "class/tested/", &BESIDE[1..3]);
    dir.write("class/tested/tests/game.rs", TESTS);
    let mangled = [
        ("Lib (2).rs.txt", LIB),
        ("game-1.rs", GAME),
        ("north/mod copy.rs", NORTH),
        ("south/MOD.RS", SOUTH),
    ];
    dir.write("class/mangled.zip", zip(mangled));

    let results = dir.grade();
    assert_eq!(results.ids().len(), 5);
    for id in results.ids() {
        assert_total(&results, id, 4.0);
    }
}

#[test]
fn with_submit_a_missing_file_or_another_module_is_a_breach() {
    let dir = four_files(SUBMIT);
    put(&dir, "class/missing/", &LOOSE[..3]);
    put(&dir, "class/added/", LOOSE);
    dir.write("class/added/west/mod.rs", SOUTH);
    put(&dir, "class/unplaced/", &LOOSE[..2]);
    dir.write("class/unplaced/mod.rs", SOUTH);

    let results = dir.grade();
    assert_eq!(results.failed("missing"), "4");
    assert!(penalties(&results, "missing").contains("south/mod.rs is missing."));
    assert_eq!(results.failed("added"), "");
    assert!(penalties(&results, "added").contains("not asked for: west/mod.rs."));
    assert!(penalties(&results, "unplaced").contains("not asked for: mod.rs."));
}

#[test]
fn a_file_of_submit_need_not_be_rust() {
    let lib = "pub fn answer() -> &'static str { include_str!(\"answer.txt\") }\n";
    let dir = set_assignment(
        &[("lib.rs", lib), ("answer.txt", "yes")],
        "#[test] fn a() { assert_eq!(counting::answer(), \"yes\"); }\n",
        "submit = ['src/lib.rs', 'src/answer.txt']\n",
    );
    put(&dir, "class/right/", &[("lib.rs", lib), ("Answer (1).txt", "yes")]);
    put(&dir, "class/wrong/", &[("lib.rs", lib), ("answer.txt", "no")]);

    let results = dir.grade();
    assert_total(&results, "right", 1.0);
    assert_total(&results, "wrong", 0.0);
}

#[test]
fn without_submit_students_arrange_the_modules() {
    let dir = four_files("");
    put(&dir, "class/moved/src/", &[("lib.rs", LIB), ("game/mod.rs", GAME)]);
    put(&dir, "class/moved/src/", &[("north.rs", NORTH), ("south.rs", SOUTH)]);
    put(&dir, "class/partial/", &LOOSE[..3]);
    put(&dir, "class/same-name/src/", &LOOSE[..3]);
    let south = [("mod.rs", "mod game;\npub use game::four;\n"), ("game.rs", SOUTH)];
    put(&dir, "class/same-name/src/south/", &south);

    let results = dir.grade();
    assert_total(&results, "moved", 4.0);
    assert_total(&results, "partial", 3.0);
    assert_total(&results, "same-name", 4.0);
}

#[test]
fn added_modules_keep_their_paths() {
    let dir = one_file();
    let modules = [
        ("loose", "helper", "helper.rs"),
        ("folder", "helper", "helper/mod.rs"),
        ("resent", "helper", "helper-1.rs"),
        ("capital", "Helper", "Helper.rs"),
        ("numbered", "lib2", "lib2.rs"),
        ("crate/src", "target", "target/mod.rs"),
        ("other-crate/src", "tests", "tests/mod.rs"),
    ];
    for (folder, name, path) in modules {
        let lib = ASKS_HELPER.replace("helper", name);
        put(&dir, &format!("class/{folder}/"), &[("lib.rs", &lib), (path, ANSWER)]);
    }

    let results = dir.grade();
    assert_eq!(results.ids().len(), modules.len());
    for id in results.ids() {
        assert_total(&results, id, 1.0);
    }
}

#[test]
fn what_cannot_be_a_module_is_listed() {
    let dir = one_file();
    let odd = [("lib.rs", ANSWER), ("build.rs", ""), ("my notes.rs", ""), ("target/x.rs", "")];
    put(&dir, "class/odd/", &odd);
    dir.write("class/many/lib.rs", ANSWER);
    (0..=200).for_each(|number| dir.write(&format!("class/many/m{number:03}.rs"), ""));

    let results = dir.grade();
    assert!(penalties(&results, "odd").contains("not asked for: build.rs, my notes.rs."));
    assert!(penalties(&results, "odd").contains("handed in: target/."));
    assert!(penalties(&results, "many").contains("not asked for: m200.rs."));
    assert!(flags(&results, "many").contains("first 200"));
}

#[rstest]
fn tests_and_examples_are_never_the_source(
    #[values("", "submit = ['src/lib.rs']\n")] submit: &str,
) {
    let dir = one_file();
    dir.write("assignment/assignment.toml", format!("format = 1\n{submit}"));
    put(&dir, "class/with/", BESIDE);
    dir.write("class/with/src/lib.rs", ANSWER);
    put(&dir, "class/without/", BESIDE);
    dir.write("class/without/Cargo.toml", MANIFEST);

    let results = dir.grade();
    assert_total(&results, "with", 1.0);
    assert!(!flags(&results, "with").contains("unclear"));
    assert_eq!(results.of("without")["status"], "no-files");
}

#[test]
fn a_lone_file_of_another_name_is_marked_and_flagged() {
    let dir = one_file();
    dir.write("class/lone/solution.rs", ANSWER);
    put(&dir, "class/two/", &[("first.rs", ANSWER), ("second.rs", WRONG_ANSWER)]);

    let results = dir.grade();
    assert_total(&results, "lone", 1.0);
    assert!(flags(&results, "lone").contains("solution.rs was marked as lib.rs"));
    assert_eq!(results.of("two")["status"], "no-files");
}

#[rstest]
#[case::crates(&["ash/src/lib.rs", "ash/Cargo.toml", "elm/src/lib.rs"], &["ash", "elm"])]
#[case::bare_files(&["ash/lib.rs", "elm/lib.rs"], &["ash", "elm"])]
#[case::other_names(&["ash/mine.rs", "elm/work.rs", "notes.rs"], &["ash", "elm"])]
#[case::zips(&["ash.zip", "elm.zip"], &["ash", "elm"])]
#[case::one_crate(&["src/lib.rs", "tests/lib.rs", "benches/lib.rs", "examples/lib.rs"], &["class"])]
#[case::loose_modules(&["lib.rs", "north/mod.rs", "south/mod.rs", "west/mod.rs"], &["class"])]
#[case::lone_file(&["mine.rs", "docs/notes.md"], &["class"])]
fn one_submission_is_told_from_a_class(#[case] paths: &[&str], #[case] ids: &[&str]) {
    let dir = one_file();
    for path in paths {
        let contents =
            if path.ends_with(".zip") { zip([("lib.rs", ANSWER)]) } else { ANSWER.into() };
        dir.write(&format!("class/{path}"), contents);
    }
    assert_eq!(dir.grade().ids(), ids);
}

#[test]
fn an_attempt_takes_only_the_earlier_modules_that_it_declares() {
    let dir = one_file();
    let both: Files = &[("lib.rs", ASKS_HELPER), ("helper.rs", ANSWER)];
    let attempts: [(&str, Files, Files); 5] = [
        ("dropped", both, &[("lib.rs", ANSWER)]),
        ("resent", both, &both[..1]),
        ("mended", &[both[0], ("helper.rs", WRONG_ANSWER)], &both[1..]),
        ("helperfirst", &both[1..], &both[..1]),
        ("libfirst", &both[..1], &both[1..]),
    ];
    for (id, first, second) in attempts {
        put(&dir, &format!("class/A_{id}_attempt_2027-06-01-12-00-00_"), first);
        put(&dir, &format!("class/A_{id}_attempt_2027-06-02-12-00-00_"), second);
    }

    let results = dir.grade();
    for (id, ..) in attempts {
        assert_total(&results, id, 1.0);
        let was_joined = flags(&results, id).contains("taken from an earlier upload");
        assert_eq!(was_joined, id != "dropped", "{id}");
    }
}
