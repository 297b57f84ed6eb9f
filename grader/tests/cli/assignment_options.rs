//! What `assignment.toml`, comparisons and known mistakes add.

use predicates::str::contains;
use rstest::rstest;

use crate::support::{Workdir, cargo};

const MODEL: &str = "\
/// The sum of the digits.
pub fn sum(number: u32) -> u32 {
    // Each digit is taken from the text of the number.
    number.to_string().chars().map(value).sum()
}

/// How many times `sum` must be taken to leave one digit, up to `most`.
pub fn rounds(number: u32, most: u32) -> u32 {
    // One round now, and then those of what is left.
    if number < 10 || most == 0 {
        return 0;
    }
    1 + rounds(sum(number), most - 1)
}

fn value(digit: char) -> u32 {
    digit.to_digit(10).unwrap()
}
";

const SETTINGS: &str = r#"format = 1
title = "Digits up to {{ facts.largest }}"
submit = ["src/digits.rs"]
hidden = ["tests/hidden.rs"]
provided = ["value"]

[[test]]
title = "Sums"
marks = 2.5
cases = ["sums::*", "hidden::zero"]
about = ["sum"]
show_message = true

[[test]]
title = "Rounds"
marks = 4
compare = ["rounds"]
about = ["rounds"]

[style]
names = 1.5

[rules]
interface = true
calls = { rounds = ["sum"] }

[penalties]
interface = 25
"#;

const COMPARISON: &str = "\
use grader::Random;

pub fn inputs(random: &mut Random) -> Vec<(u32, u32)> {
    (0..200).map(|index| (random.range(0..=10 + index * index), 5)).collect()
}

pub fn observe(number: u32, most: u32) -> u32 {
    sample::rounds(number, most)
}

pub fn facts() -> Vec<(&'static str, String)> {
    vec![(\"largest\", sample::sum(u32::MAX).to_string())]
}
";

fn digits() -> Workdir {
    let dir = Workdir::with("assignment = 'assignment'");
    dir.assign(
        "edition = \"2024\"",
        &[
            ("src/lib.rs", "mod digits;\npub use digits::{rounds, sum};\n"),
            ("src/digits.rs", MODEL),
            ("tests/public.rs", "#[test] fn zero() { assert_eq!(sample::sum(0), 0); }"),
            ("tests/hidden.rs", "#[test] fn zero() { assert_eq!(sample::sum(10), 1); }\nmod sums { #[test] fn long() { assert_eq!(sample::sum(987), 24); } }"),
            ("assignment.toml", SETTINGS),
            ("sheet.md", "# {{ title }}\n{% for test in tests %}{{ test.title }}: {{ test.marks }}\n{% endfor %}Out of {{ full }}, in {{ limits.cpu_seconds }} s.\n"),
            ("comparisons/rounds.rs", COMPARISON),
            ("mistakes/one-round.rs", "//! Only one round is taken\n//! Is the sum a single digit?\npub fn rounds(number: u32, most: u32) -> u32 { right_rounds(number, most).min(1) }"),
            ("mistakes/last-digit.rs", "//! Only the last digit counts\n//! Look at the others.\npub fn sum(number: u32) -> u32 { number % 10 }"),
        ],
    );
    dir
}

fn submit(dir: &Workdir, id: &str, old: &str, new: &str) {
    assert!(MODEL.contains(old), "{old}");
    dir.write(&format!("class/{id}/digits.rs"), MODEL.replacen(old, new, 1));
}

#[test]
fn marks_mistakes_rules_and_stand_ins_follow_the_folder() {
    let dir = digits();
    let summing = "number.to_string().chars().map(value).sum()";
    submit(&dir, "right", "number < 10", "number <= 9");
    submit(&dir, "one-round", "1 + rounds(sum(number), most - 1)", "sum(number);\n    1");
    submit(&dir, "last-digit", summing, "value(number.to_string().pop().unwrap())");
    submit(&dir, "unknown", "number < 10", "number < 11");
    submit(&dir, "broken", summing, "number.to_string()");
    submit(&dir, "public", "fn value", "pub fn value");
    let results = dir.grade();

    assert_eq!(
        (&results.json["title"], &results.json["max"]),
        (&"Digits up to 57".into(), &8.0.into())
    );
    let totals = ["right", "one-round", "last-digit", "unknown", "broken", "public"]
        .map(|id| results.total(id));
    assert_eq!(totals, [8.0, 4.0, 1.5, 4.0, 5.5, 6.0]);
    let named =
        |id: &str, test: usize| results.of(id)["tests"][test - 1]["mistakes"][0]["id"].as_str();
    assert_eq!(
        [named("one-round", 2), named("last-digit", 1), named("unknown", 2)],
        [Some("one-round"), Some("last-digit"), None]
    );
    assert!(results.feedback("last-digit", 1).contains("left: 7\n right: 24"));
    assert!(
        results.feedback("last-digit", 2).starts_with("`rounds` fails only because `sum` does.")
    );
    assert!(results.feedback("broken", 2).contains("with your instructor's `sum`"));
    assert!(!dir.sent_to("broken").contains("map(value)"));
    assert!(dir.read("out/grades.csv").contains("total,test_1,test_2,style,"));

    // The test to paste fails for the student, and passes for the model.
    dir.grader().args(["handout", "handout"]).assert().success();
    let sheet = dir.read("handout/README.md");
    let (own, added) = sheet.split_once("\n## Check before you hand in\n").unwrap();
    assert_eq!(own, "# Digits up to 57\nSums: 2.5\nRounds: 4\nOut of 8, in 10 s.\n");
    assert!(added.contains("| 512 MB"), "{added}");
    dir.write(
        "handout/tests/mine.rs",
        results.of("unknown")["tests"][1]["example"]["test"].as_str().unwrap(),
    );
    for (id, passes) in [("unknown", false), ("right", true)] {
        dir.write("handout/src/digits.rs", dir.read(&format!("class/{id}/digits.rs")));
        let run = cargo(&dir.path("handout"), "digits")
            .args(["test", "--test", "mine"])
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&run.stdout).contains(if passes {
                "1 passed"
            } else {
                "1 failed"
            }),
            "{id}"
        );
    }

    // The course's marks beat the assignment's, and a new weight runs nothing again.
    dir.set("assignment = 'assignment'\n[marks]\ntests = [1, 2]\ncomments = 9");
    dir.edit("assignment/assignment.toml", "names = 1.5", "names = 3");
    let results = dir.grade();
    assert!(results.printed.contains("(0 run now)"));
    assert_eq!(results.total("right"), 6.0);
}

#[test]
fn init_names_the_assignment_so_that_the_two_can_be_moved_together() {
    let dir = digits();
    dir.grader().args(["init", "term", "--assignment", "assignment"]).assert().success();
    assert!(dir.read("term/course.toml").contains("\nassignment = \"../assignment\"\n"));
    submit(&dir, "right", "number < 10", "number <= 9");
    assert_eq!(dir.grade_with(&["class", "--course", "term/course.toml"]).total("right"), 8.0);
}

#[rstest]
#[case("assignment.toml", "hidden::zero", "nothing::*", "line 10: \"nothing::*\" matches no test")]
#[case("assignment.toml", "hidden::zero", "zero", "Write \"hidden::zero\" or \"public::zero\"")]
#[case(
    "assignment.toml",
    "[\"rounds\"]\nabout",
    "[\"round\"]\nabout",
    "line 17: there is no comparison \"round\""
)]
#[case(
    "assignment.toml",
    "about = [\"sum\"]",
    "about = [\"total\"]",
    "line 11: the model has no `total`"
)]
#[case(
    "assignment.toml",
    "tests/hidden.rs",
    "tests/hiden.rs",
    "line 4: there is no file tests/hiden.rs"
)]
#[case("assignment.toml", "src/digits.rs", "src/digit.rs", "line 3: there is no file src/digit.rs")]
#[case("assignment.toml", "marks = 4", "mark = 4", "line 16: unknown field `mark`")]
#[case("assignment.toml", "format = 1", "format = 2", "reads format 1, not 2")]
#[case("assignment.toml", "format = 1", "", "must begin with `format = 1`")]
#[case("sheet.md", "{{ full }}", "{{ ful }}", "sheet.md, line 3")]
#[case(
    "comparisons/rounds.rs",
    "pub fn inputs",
    "fn other",
    "comparisons/rounds.rs: it needs a function"
)]
#[case("comparisons/rounds.rs", "(number, most)\n", "(number)\n", "`observe` does not compile")]
#[case(
    "mistakes/one-round.rs",
    "fn rounds",
    "fn round",
    "mistakes/one-round.rs: it has no function"
)]
fn a_slip_in_the_folder_is_refused_with_its_place(
    #[case] file: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] message: &str,
) {
    let dir = digits();
    dir.edit(&format!("assignment/{file}"), old, new);
    dir.grader().args(["handout", "handout"]).assert().code(1).stderr(contains(message));
    assert!(!dir.path("handout").exists());
}
