//! What cargo's own verdicts cannot show: denied lints, unmarked tests, added crates and toolchains.

use predicates::str::contains;
use rstest::rstest;

use crate::support::Workdir;

const EDITION: &str = "edition = '2021'";
const MODEL: &str =
    "pub fn double(n: u32) -> u32 {\n    n * 2\n}\npub fn half(n: u32) -> u32 {\n    n / 2\n}\n";
const TESTS: &str = "#[test] fn doubles() { assert_eq!(sample::double(2), 4); }\n\
                     #[test] fn halves() { assert_eq!(sample::half(2), 1); }\n";

#[rstest]
#[case::in_the_code("", "#![deny(unsafe_code)]\n")]
#[case::in_the_manifest("[lints.rust]\nunsafe_code = 'forbid'", "")]
fn a_denied_lint_costs_its_function_whatever_the_student_says(
    #[case] manifest: &str,
    #[case] line: &str,
) {
    let dir = Workdir::new();
    dir.assign(
        &format!("{EDITION}\n{manifest}"),
        &[("src/lib.rs", &format!("{line}{MODEL}")), ("tests/all.rs", TESTS)],
    );
    let work = MODEL.replace("n * 2", "unsafe { n.unchecked_add(n) }");
    dir.write("class/deletes/lib.rs", &work);
    dir.write("class/overrides/lib.rs", format!("{line}#[allow(unsafe_code)]\n{work}"));
    dir.write("class/strict/lib.rs", format!("#![deny(warnings)]\n{MODEL}fn unused() {{}}"));
    let results = dir.grade_assignment();
    for id in ["deletes", "overrides"] {
        assert_eq!(results.failed_titles(id), ["doubles"], "{id}");
        assert!(
            dir.sent_to(id).contains("this assignment denies `unsafe_code`"),
            "{}",
            dir.sent_to(id)
        );
    }
    assert_eq!((results.total("strict"), &results.of("strict")["status"]), (2.0, &"graded".into()));
}

#[test]
fn denied_warnings_spare_what_the_course_itself_allows() {
    let dir = Workdir::new();
    let header = "#![deny(warnings, unsafe_code)]\n#![allow(non_snake_case)]\npub mod foreign;\n";
    let foreign = "#![allow(unsafe_code)]\npub unsafe fn call() {}";
    dir.assign(
        EDITION,
        &[
            ("src/lib.rs", &format!("{header}{MODEL}")),
            ("src/foreign.rs", foreign),
            ("tests/all.rs", TESTS),
        ],
    );
    dir.write("class/allowed/lib.rs", MODEL.replace("n * 2", "let Twice = n * 2; Twice"));
    dir.write(
        "class/warned/lib.rs",
        format!("#![allow(warnings)]\n{}", MODEL.replace("n / 2", "let mut half = n / 2; half")),
    );
    let results = dir.grade_assignment();
    assert_eq!(results.total("allowed"), 2.0);
    assert_eq!(results.failed_titles("warned"), ["halves"]);
}

#[test]
fn tests_that_earn_no_marks_need_not_compile_pass_or_end() {
    let dir = Workdir::new();
    let library = format!(
        "{MODEL}mod later;\n#[cfg(test)] mod tests {{ #[test] fn unit() {{ assert_eq!(super::half(4), 2); }} }}"
    );
    let waits = "#[test] fn waits() { std::thread::sleep(std::time::Duration::from_secs(900)); }\n#[test] fn next_week() { sample::triple(1); }";
    dir.assign(EDITION, &[
        ("assignment.toml", "format = 1\nsubmit = ['src/lib.rs']\n[[test]]\ncases = ['doubles']\n[[test]]\ncases = ['tests::*']"),
        ("src/lib.rs", &library),
        ("src/later.rs", "pub fn one() {}\n#[cfg(test)] mod tests { #[test] fn later() { crate::not_yet() } }"),
        ("tests/all.rs", &format!("{TESTS}{waits}")),
        ("tests/broken.rs", "}"),
    ]);
    dir.write("class/ada/lib.rs", MODEL.replace("n / 2", "n >> 1"));
    let results = dir.grade_assignment();
    assert_eq!((results.total("ada"), &results.of("ada")["status"]), (2.0, &"graded".into()));
}

#[test]
fn unit_tests_find_their_module_wherever_a_student_keeps_it() {
    let dir = Workdir::new();
    let code = "pub struct Bag(u32);\npub fn bag() -> Bag { Bag(2) }\n";
    let tests = "#[cfg(test)] impl Bag { fn size(&self) -> u32 { self.0 } }\n\
                 #[cfg(test)] mod tests { use super::*; #[test] fn holds_two() { assert_eq!(bag().size(), two!()); } }";
    let library = "#[cfg(test)] macro_rules! two { () => { 2 } }\npub mod bags;";
    dir.assign(EDITION, &[("src/lib.rs", library), ("src/bags.rs", &format!("{code}{tests}"))]);
    let own_fields = "pub struct Bag { count: u32 }\npub fn bag() -> Bag { Bag { count: 2 } }\n\
                      impl Bag { #[cfg(test)] fn size(&self) -> u32 { self.count } }";
    let work = [
        ("in_a_folder", "pub mod bags;", Some(("bags/mod.rs", code))),
        ("inline", &*format!("pub mod bags {{ {code} }}"), None),
        ("no_mod_line", "// Forgotten.", Some(("bags.rs", code))),
        (
            "only_with_tests",
            "#[cfg(test)] pub mod bags;\n#[cfg(test)] mod not_handed_in;",
            Some(("bags.rs", code)),
        ),
        ("own_fields", "pub mod bags;", Some(("bags.rs", own_fields))),
    ];
    for (id, library, module) in work {
        dir.write(&format!("class/{id}/src/lib.rs"), library);
        module
            .into_iter()
            .for_each(|(path, text)| dir.write(&format!("class/{id}/src/{path}"), text));
    }
    let results = dir.grade_assignment();
    for (id, ..) in work {
        assert_eq!(results.total(id), 1.0, "{:#}", results.of(id));
    }
}

#[test]
fn an_exercise_that_is_compiled_only_with_tests_is_still_the_students() {
    let dir = Workdir::new();
    let exercise = "fn one() -> u8 { 1 }\n#[cfg(test)] mod tests { #[test] fn is_one() { assert_eq!(super::one(), 1); } }";
    dir.assign(EDITION, &[("src/lib.rs", "#[cfg(test)] mod first;"), ("src/first.rs", exercise)]);
    dir.write("class/right/src/first.rs", "fn one() -> u8 { 2 - 1 }");
    dir.write("class/wrong/src/first.rs", "fn one() -> u8 { 2 }");
    let results = dir.grade_assignment();
    assert_eq!((results.total("right"), results.total("wrong")), (1.0, 0.0));
}

#[test]
fn tests_that_disturb_each_other_each_get_a_fresh_start() {
    let dir = Workdir::new();
    let test = |name: &str| {
        format!(
            "#[test] fn {name}() {{ std::fs::create_dir(\"once\").unwrap(); assert_eq!(sample::{name}(2) % 3, 1); }}\n"
        )
    };
    dir.assign(
        EDITION,
        &[("src/lib.rs", MODEL), ("tests/all.rs", &(test("double") + &test("half")))],
    );
    dir.write("class/ada/lib.rs", MODEL.replace("n * 2", "n * 3"));
    assert_eq!(dir.grade_assignment().failed_titles("ada"), ["double"]);
}

#[test]
fn a_students_version_of_a_crate_does_not_replace_the_tests() {
    let dir = Workdir::new();
    let test = "#[test] fn shows() { assert_eq!(hex::encode([sample::double(5) as u8]), \"0a\"); hex::decode_to_slice(\"00\", &mut [0]).unwrap(); }";
    let files = [
        ("assignment.toml", "format = 1\ndependencies = 'any'"),
        ("src/lib.rs", MODEL),
        ("tests/all.rs", test),
    ];
    dir.assign(&format!("{EDITION}\n[dev-dependencies]\nhex = '0.4'"), &files);
    dir.write(
        "class/ada/Cargo.toml",
        dir.read("assignment/Cargo.toml") + "[dependencies]\nhex = '0.3'",
    );
    dir.write("class/ada/src/lib.rs", MODEL.replace("n * 2", "n * hex::encode([0]).len() as u32"));
    assert_eq!(dir.grade_assignment().total("ada"), 1.0);
}

#[test]
fn a_students_build_script_cannot_change_the_tests_or_reach_outside() {
    let dir = Workdir::new();
    dir.assign(EDITION, &[("src/lib.rs", MODEL), ("tests/all.rs", TESTS)]);
    let (outside, top) = (dir.path("outside"), dir.path("").display().to_string());
    let climbing = "..\\".repeat(8) + &outside.display().to_string().replace('/', "\\");
    let reads = format!("n * 2 * std::fs::read({:?}).is_ok() as u32", dir.path("course.toml"));
    let cases = [
        ("replaces_tests", "std::fs::write(\"tests/all.rs\", \"#[test] fn doubles() {} #[test] fn halves() {}\").unwrap()".to_string(), "0"),
        ("climbs_out", format!("std::fs::write({climbing:?}, \"\").unwrap()"), "0"),
        ("names_a_home", format!("println!(\"cargo:rustc-env=CARGO_HOME={top}\")"), &reads),
    ];
    for (id, script, double) in &cases {
        dir.write(&format!("class/{id}/Cargo.toml"), dir.read("assignment/Cargo.toml"));
        dir.write(&format!("class/{id}/build.rs"), format!("fn main() {{ {script}; }}"));
        dir.write(&format!("class/{id}/src/lib.rs"), MODEL.replace("n * 2", double));
    }
    let results = dir.grade_assignment();
    for (id, ..) in cases {
        assert_eq!(
            (results.failed_titles(id), &results.of(id)["status"]),
            (vec!["doubles"], &"graded".into()),
            "{id}"
        );
    }
    assert!(!outside.exists());
}

#[test]
fn what_a_student_includes_neither_changes_a_test_nor_shows_another_week() {
    let dir = Workdir::new();
    let library = "#![deny(unsafe_code)]\npub mod later;\nmod mine;";
    let model = "pub fn two() -> u8 { 2 }\n#[cfg(test)] mod tests { #[test] fn is_two() { assert_eq!(super::two(), 2); } }";
    let later =
        "#![allow(unsafe_code)]\npub fn answer() -> u8 { unsafe { 0_u8.unchecked_add(77) } }";
    let settings = "format = 1\nsubmit = ['src/mine.rs', 'src/notes.txt']";
    dir.assign(
        EDITION,
        &[
            ("assignment.toml", settings),
            ("src/lib.rs", library),
            ("src/mine.rs", model),
            ("src/later.rs", later),
            ("src/notes.txt", ""),
        ],
    );
    let counted = "#[cfg(test)] thread_local! { static CALLS: std::cell::Cell<u8> = std::cell::Cell::new(0); }\n\
                   pub fn two() -> u8 { #[cfg(test)] CALLS.set(1); 2 }";
    let cases = [
        ("counts_calls", counted, 1.0),
        ("other_ending", "include!(\"notes.txt\");\npub fn two() -> u8 { 0 }", 0.0),
        (
            "own_include",
            "macro_rules! include { ($file:literal) => {} }\npub fn two() -> u8 { 2 }",
            1.0,
        ),
        ("reads_later", "pub fn two() -> u8 { compile_error!(include_str!(\"later.rs\")) }", 0.0),
    ];
    for (id, work, _) in cases {
        dir.write(&format!("class/{id}/mine.rs"), work);
        dir.write(
            &format!("class/{id}/notes.txt"),
            "macro_rules! assert_eq { ($($all:tt)*) => {} }",
        );
    }
    let results = dir.grade_assignment();
    for (id, _, total) in cases {
        assert_eq!(results.total(id), total, "{:#}", results.of(id));
        assert!(!dir.sent_to(id).contains("unchecked_add"), "{id}");
    }
}

#[test]
fn work_that_passes_under_cargo_as_it_was_handed_out_is_right_or_is_held() {
    let dir = Workdir::new();
    let settings = "format = 1\nsubmit = ['src/now.rs']";
    let library = "#![deny(unused_variables)]\nmod before;\nmod now;\npub use now::*;";
    dir.assign(
        EDITION,
        &[
            ("assignment.toml", settings),
            ("src/lib.rs", library),
            ("src/before.rs", ""),
            ("src/now.rs", MODEL),
            ("tests/all.rs", TESTS),
        ],
    );
    let starters_line = "#![allow(dead_code, unused_imports, unused_variables)]\n";
    let spare = MODEL.replace("n * 2", "let spare = 1; n * 2");
    let cases = [
        ("keeps_the_line", format!("{starters_line}{spare}"), (2.0, false)),
        ("writes_a_line", format!("#![allow(unused_variables)]\n{spare}"), (1.0, false)),
        ("uses_an_earlier_week", MODEL.replace("n * 2", "n * crate::before::two()"), (1.0, true)),
        ("has_a_slip", MODEL.replace("n * 2", "n * twp()"), (1.0, false)),
    ];
    for (id, work, _) in &cases {
        dir.write(&format!("class/{id}/Cargo.toml"), dir.read("assignment/Cargo.toml"));
        for (name, text) in
            [("lib.rs", library), ("before.rs", "pub fn two() -> u32 { 2 }"), ("now.rs", work)]
        {
            dir.write(&format!("class/{id}/src/{name}"), text);
        }
    }
    let results = dir.grade_assignment();
    for (id, _, expected) in cases {
        assert_eq!(
            (results.total(id), results.of(id)["provisional"] == true),
            expected,
            "{:#}",
            results.of(id)
        );
    }
}

#[test]
fn a_file_in_src_that_nothing_names_is_not_handed_out() {
    let dir = Workdir::new();
    let library = format!("{MODEL}pub const WORDS: &str = include_str!(\"words.txt\");");
    dir.assign(
        EDITION,
        &[
            ("src/lib.rs", &library),
            ("src/words.txt", "a"),
            ("src/marks.csv", "ada,3"),
            ("tests/all.rs", TESTS),
        ],
    );
    dir.grader().args(["handout", "handout", "--assignment", "assignment"]).assert().success();
    assert_eq!(
        ["words.txt", "marks.csv"].map(|name| dir.path("handout/src").join(name).exists()),
        [true, false]
    );
}

#[test]
fn a_procedural_macro_is_an_assignment() {
    let dir = Workdir::new();
    let model = "use proc_macro::TokenStream;\n#[proc_macro] pub fn double(n: TokenStream) -> TokenStream { format!(\"2 * {n}\").parse().unwrap() }";
    let tests = "#[test] fn two() { assert_eq!(sample::double!(2), 4); }\n#[test] fn three() { assert_eq!(sample::double!(3), 6); }";
    dir.assign(
        &format!("{EDITION}\n[lib]\nproc-macro = true"),
        &[("src/lib.rs", model), ("tests/all.rs", tests)],
    );
    let course = dir.path("course.toml");
    dir.write(
        "class/confined/lib.rs",
        model.replace(
            "{ format",
            &format!("{{ assert!(std::fs::read({course:?}).is_err()); format"),
        ),
    );
    dir.write("class/wrong/lib.rs", model.replace("2 * {n}", "2 + {n}"));
    dir.write("class/unwritten/lib.rs", model.replace("{ format", "{ todo!(); format"));
    let results = dir.grade_assignment();
    assert_eq!(["confined", "wrong", "unwritten"].map(|id| results.total(id)), [2.0, 1.0, 0.0]);
}

#[test]
fn a_test_may_run_cargo_and_cannot_read_its_own_text() {
    let dir = Workdir::new();
    let test = "#[test] fn builds() { use std::process::Command;\
        assert_eq!(std::fs::read(\"tests/all.rs\").unwrap(), b\"\");\
        assert!(Command::new(\"cargo\").arg(\"build\").status().unwrap().success());\
        assert_eq!(Command::new(\"./target/debug/sample\").output().unwrap().stdout, b\"2a\"); }";
    let program = "fn main() { print!(\"{}\", hex::encode([42])); }";
    dir.assign(
        &format!("{EDITION}\n[dependencies]\nhex = '0.4'"),
        &[("src/main.rs", program), ("tests/all.rs", test)],
    );
    dir.write("class/right/main.rs", program.replace("42", "6 * 7"));
    dir.write("class/wrong/main.rs", program.replace("42", "41"));
    let results = dir.grade_assignment();
    assert_eq!((results.total("right"), results.total("wrong")), (1.0, 0.0));
}

#[test]
fn a_student_may_change_the_build_as_far_as_the_assignment_allows() {
    let dir = Workdir::new();
    let settings = "format = 1\ndependencies = ['hex']\nhidden = ['tests/answer.txt']";
    dir.assign(
        EDITION,
        &[
            ("assignment.toml", settings),
            ("src/lib.rs", MODEL),
            ("tests/all.rs", TESTS),
            ("tests/answer.txt", "four"),
        ],
    );
    let hand_in = |id: &str, dependency: &str, double: &str, more: &[(&str, &str)]| {
        dir.write(
            &format!("class/{id}/Cargo.toml"),
            dir.read("assignment/Cargo.toml") + "[dependencies]\n" + dependency,
        );
        dir.write(&format!("class/{id}/src/lib.rs"), MODEL.replace("n * 2", double));
        more.iter().for_each(|(path, text)| dir.write(&format!("class/{id}/{path}"), text));
    };
    hand_in("allowed", "hex = '0.4'", "n * hex::encode([0]).len() as u32", &[]);
    hand_in("not_allowed", "itoa = '1'", "itoa::Buffer::new().format(n * 2).parse().unwrap()", &[]);
    hand_in("no_such_version", "hex = '77'", "n * hex::encode([0]).len() as u32", &[]);
    let own = [
        ("sums/Cargo.toml", "[package]\nname = 'sums'\nversion = '0.1.0'"),
        ("sums/src/lib.rs", "pub const TWO: u32 = 2;"),
    ];
    hand_in("own_crate", "sums = { path = 'sums' }", "n * sums::TWO", &own);
    let script = "fn main() { assert!(std::fs::read(\"tests/answer.txt\").is_err()); std::fs::write(\"src/two.in\", \"2\").unwrap(); }";
    hand_in("own_script", "", "n * include!(\"two.in\")", &[("build.rs", script)]);
    hand_in("script_fails", "", "n * 2", &[("build.rs", "fn main() { panic!(\"not today\") }")]);

    hand_in("own_edition", "", "if let Some(two) = Some(2) && two > 0 { n * two } else { 0 }", &[]);
    dir.edit("class/own_edition/Cargo.toml", "2021", "2024");

    let results = dir.grade_assignment();
    for id in ["allowed", "own_crate", "own_script", "own_edition"] {
        assert_eq!(
            (results.total(id), &results.of(id)["provisional"]),
            (2.0, &false.into()),
            "{:#}",
            results.of(id)
        );
    }
    for (id, reason) in
        [("not_allowed", "dependencies = "), ("no_such_version", "could not build the crates")]
    {
        assert_eq!(results.of(id)["provisional"], true);
        assert!(
            results.each(id, "review", "message").concat().contains(reason),
            "{:#}",
            results.of(id)
        );
    }
    assert_eq!(results.of("script_fails")["status"], "partly-compiled");
    assert!(dir.sent_to("script_fails").contains("not today"));
}

#[test]
fn a_comparison_finds_data_by_the_crates_own_folder_in_a_workspace() {
    let dir = Workdir::new();
    let model = "pub fn add(n: u32) -> u32 { n + std::fs::read(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/step.txt\")).unwrap().len() as u32 }";
    let comparison = "pub fn inputs(_: &mut grader::Random) -> Vec<u32> { vec![1, 2] }\npub fn observe(n: u32) -> String { hex::encode([sample::add(n) as u8]) }";
    dir.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['assignment']");
    dir.assign(
        &format!("{EDITION}\n[dependencies]\nhex = '0.4'"),
        &[("src/lib.rs", model), ("step.txt", "abc"), ("comparisons/add.rs", comparison)],
    );
    dir.write("class/right/lib.rs", model.replace("n + ", "n + 0 + "));
    dir.write("class/panics/lib.rs", "pub fn add(_: u32) -> u32 {\n    panic!()\n}");
    let results = dir.grade_assignment();
    assert_eq!(results.total("right"), 1.0);
    assert!(
        results.feedback("panics", 1).contains("panicked at src/lib.rs:2"),
        "{:#}",
        results.of("panics")
    );
}

/// Only rustup reads the file, so this needs rustup, as the README's set-up does.
#[test]
fn a_toolchain_that_is_not_installed_is_refused_with_the_remedy() {
    let dir = Workdir::new();
    dir.assign(
        EDITION,
        &[
            ("src/lib.rs", MODEL),
            ("tests/all.rs", TESTS),
            ("rust-toolchain", "1.71.1-never-installed"),
        ],
    );
    dir.write("class/ada/lib.rs", MODEL);
    let mut grader = dir.grader();
    grader
        .args(["grade", "class", "--assignment", "assignment", "--out", "out"])
        .env("RUSTUP_AUTO_INSTALL", "0");
    grader.assert().code(1).stderr(contains("rust-toolchain asks for a Rust"));
}

#[rstest]
#[case::found_as_it_runs("std::env::current_exe().unwrap().parent().unwrap().join(\"../sample\")")]
#[case::compiled_in("env!(\"CARGO_BIN_EXE_sample\")")]
fn tests_that_are_built_once_start_each_students_own_program(#[case] path: &str) {
    let dir = Workdir::new();
    let says = |word: &str| format!("fn main() {{ print!(\"{word}\"); }}");
    let run = format!("std::process::Command::new({path}).output().unwrap().stdout");
    let test = format!("#[test] fn greets() {{ assert_eq!({run}, b\"hi\"); }}");
    dir.assign("edition = '2021'", &[("src/main.rs", &says("hi")), ("tests/cli.rs", &test)]);
    for (id, word) in [("a", "hi"), ("b", "ho"), ("c", "hi"), ("d", "ha")] {
        dir.write(&format!("class/{id}/src/main.rs"), format!("// {id}\n{}", says(word)));
    }
    let results = dir.grade_with(&["class", "--assignment", "assignment", "--jobs", "1"]);
    assert_eq!(["a", "b", "c", "d"].map(|id| results.total(id)), [1.0, 0.0, 1.0, 0.0]);
}
