//! A program's input and output.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{Workdir, cargo, utf16};

const COUNT: &str = r#"println!("count: {}", numbers.len());"#;
const START: &str = "let mut numbers: Vec<i64> = Vec::new();";

/// The hidden cases are 1 to 3, and the public ones are `largest`, `three` and `word`.
#[test]
fn output_and_status_decide_and_a_hidden_case_gives_nothing_away() {
    let dir = Workdir::recipe("io");
    dir.set("[limits]\ncpu_seconds = 0.2");
    let peek = r#"for name in ["hidden/below-zero", "public/three"] {
        if let Ok(answer) = std::fs::read_to_string(format!("tests/{name}.out")) { print!("{answer}"); }
    } let mut numbers: Vec<i64> = Vec::new();"#;
    dir.submit_edits("src/main.rs", &[
        ("spaces", COUNT, r#"print!("count: {} \t\r\n", numbers.len()); eprintln!("debug");"#),
        ("misspelt", "count: ", "Count: "),
        ("succeeds", "ExitCode::FAILURE", "ExitCode::SUCCESS"),
        ("panics", "Err(_) if line.trim().is_empty() => {}", r#"Err(_) if line.is_empty() => panic!("{numbers:?}"),"#),
        ("echoes", "Ok(number) => numbers.push(number),", r#"Ok(number) => { print!("<{number}>"); numbers.push(number) }"#),
        ("chatters", COUNT, r#"for _ in 0..2_000_000 { if numbers.is_empty() { println!("more?"); } } println!("count: {}", numbers.len());"#),
        ("unwritten", "return ExitCode::FAILURE;", "todo!();"),
        ("broken", COUNT, "let _: u8 = ();"),
        ("peeks", START, peek),
    ]);
    let results = dir.grade_assignment();
    results.assert_failed(&[
        ("spaces", ""),
        ("misspelt", "1345"),
        ("succeeds", "26"),
        ("panics", "12"),
        ("echoes", "12456"),
        ("chatters", "3"),
        ("unwritten", "26"),
        ("broken", "123456"),
        ("peeks", ""),
    ]);
    results.assert_told(
        "misspelt",
        4,
        &["- count: 3\n  + Count: 3", "`--largest`", "  10\n", "`cargo test case_largest`"],
    );
    results.assert_told("succeeds", 6, &["exit status", "expected: 1"]);
    results.assert_told("panics", 1, &["panicked at src/main.rs:10", "hidden case `below-zero`"]);
    results.assert_told("chatters", 3, &["far too much"]);
    results.assert_told("unwritten", 6, &["`todo!`"]);
    for id in results.ids() {
        let sent = dir.sent_to(id);
        assert!(
            !sent.contains("<-83>") && !sent.contains("[-83") && !sent.contains("total: -112"),
            "{id}"
        );
    }
}

#[test]
fn students_run_the_public_cases_with_cargo() {
    let dir = Workdir::recipe("io");
    dir.edit("assignment/Cargo.toml", "2024", "2015");
    dir.edit("assignment/src/main.rs", "expect(\"the input is text\")", "unwrap()");
    dir.write("assignment/tests/public/three.out", utf16("count: 3\r\ntotal: 21"));
    dir.write("assignment/tests/public/three.in", "\u{feff}4\r\n10\r\n7\r\n");
    dir.grader().args(["handout", "handout", "--assignment", "assignment"]).assert().success();
    assert!(!dir.path("handout/tests/hidden").exists());
    assert!(!dir.read("handout/tests/io.rs").contains("zero"));

    dir.write("handout/src/main.rs", dir.read("assignment/src/main.rs"));
    let test = || cargo(&dir.path("handout"), "io").arg("test").assert();
    test().success().stdout(contains("3 passed")).stderr(contains("warning").not());
    dir.edit("handout/src/main.rs", "largest: ", "biggest: ");
    test().failure().stdout(contains("2 passed").and(contains("- largest: 10\n+ biggest: 10")));
}

#[test]
fn the_model_writes_what_is_missing_and_an_exact_match_can_be_asked_for() {
    let dir = Workdir::new();
    let program = |end: &str| {
        format!(
            r#"fn main() {{ let path = std::env::args().nth(1).unwrap();
            print!("{{}}{end}", std::fs::read_to_string(path).unwrap().trim()); std::process::exit(3) }}"#
        )
    };
    let settings = "format = 1\nexact_io = true\nhidden = ['cases']\n[[test]]\nio = ['cases/*.in']\nprogram = 'show'";
    dir.assign(
        "edition = '2021'",
        &[
            ("src/bin/show.rs", &program("\\n")),
            ("src/bin/other.rs", "fn main() {}"),
            ("cases/a.args", "'cases/two words.txt'\n"),
            ("cases/two words.txt", "okapi"),
            ("assignment.toml", settings),
        ],
    );
    let verify = || {
        let mut command = dir.grader();
        command.args(["verify", "assignment", "--no-mutants"]);
        command
    };
    verify()
        .assert()
        .code(1)
        .stderr(contains("cases/a.in has no a.out").and(contains("--refresh")));
    verify().arg("--refresh").assert().success().stdout(contains("The model wrote cases/a.out"));
    assert_eq!(
        [dir.read("assignment/cases/a.out"), dir.read("assignment/cases/a.status")],
        ["okapi\n", "3\n"]
    );

    dir.write("class/exact/src/bin/show.rs", program("\\n"));
    dir.write("class/spaced/src/bin/show.rs", program(" \\n"));
    dir.grade_assignment().assert_failed(&[("exact", ""), ("spaced", "1")]);
    assert!(!dir.sent_to("spaced").contains("okapi"));
}

#[test]
fn output_in_a_hash_maps_order_is_held() {
    let dir = Workdir::new();
    let program =
        "fn main() { for n in std::collections::BTreeSet::from([1, 2]) { println!(\"{n}\") } }";
    dir.assign(
        "edition = '2021'",
        &[("src/main.rs", program), ("tests/a.in", ""), ("tests/a.out", "1\n2\n")],
    );
    dir.submit_edits("src/main.rs", &[("by_chance", "BTreeSet", "HashSet")]);
    assert!(dir.grade_assignment().holds("by_chance").contains("on some tries"));
}

#[rstest]
#[case("tests/public/word.status", "one", "word.status should hold a number")]
#[case("tests/public/largest.args", "'open", "largest.args cannot be read as arguments")]
#[case(
    "assignment.toml",
    "format = 1\n[[test]]\nio = ['test/*.in']",
    "line 3: \"test/*.in\" matches no NAME.in"
)]
#[case(
    "assignment.toml",
    "format = 1\n[[test]]\nio = ['tests']\nprogram = 'x'",
    "name one of tally"
)]
#[case("tests/public/three.out", "count: 4\n", "- count: 4")]
fn a_slip_in_a_case_is_named(#[case] file: &str, #[case] text: &str, #[case] said: &str) {
    let dir = Workdir::recipe("io");
    dir.write(&format!("assignment/{file}"), text);
    dir.grader().args(["verify", "assignment"]).assert().code(1).stderr(contains(said));
}
