//! A crate with no file of ours in it is an assignment.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::Workdir;

const STACK: &str = "\
mod errors;
pub use errors::Empty;

pub struct Stack<T>(Vec<T>);

impl<T: Clone> Stack<T> {
    pub fn of(items: &[T]) -> Self {
        Self(items.to_vec())
    }

    pub fn pop(&mut self) -> Result<T, Empty> {
        self.0.pop().ok_or(Empty)
    }

    pub fn top(&self) -> T {
        self.0.last().expect(\"it is empty\").clone()
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.0.iter().rev()
    }

    #[cfg(feature = \"depth\")]
    pub fn depth(&self) -> usize {
        self.0.len()
    }
}

#[macro_export]
macro_rules! stack {
    ($($item:expr),*) => { $crate::Stack::of(&[$($item),*]) };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit() {
        assert_eq!(Stack::of(&[1, 2]).top(), 2);
    }
}
";

const STACK_TESTS: &str = "\
mod helpers;
use sample::*;

#[test]
fn depth() { assert_eq!(helpers::filled().depth(), 3); }

#[test]
#[ignore]
fn items() { assert!(stack![1, 2].items().eq(&[2, 1])); }

#[test]
fn pop() -> Result<(), Empty> { assert_eq!(helpers::filled().pop()?, \"c\"); Ok(()) }

#[test]
#[should_panic(expected = \"empty\")]
fn top_of_nothing() { Stack::<u8>::of(&[]).top(); }

#[test]
#[should_panic]
fn top_of_nothing_at_all() { Stack::<u8>::of(&[]).top(); }
";

const HELPERS: &str = "pub fn filled() -> sample::Stack<String> {
    let text = std::fs::read_to_string(\"tests/items.txt\").unwrap();
    sample::Stack::of(&text.lines().map(String::from).collect::<Vec<_>>())
}";

fn stack_assignment(settings: &str) -> Workdir {
    let dir = Workdir::with(settings);
    dir.assign(
        "edition = \"2021\"\n[features]\ndefault = [\"depth\"]\ndepth = []",
        &[
            ("src/lib.rs", STACK),
            ("src/errors.rs", "#[derive(Debug, PartialEq)]\npub struct Empty;\n"),
            ("tests/stack.rs", STACK_TESTS),
            ("tests/helpers/mod.rs", HELPERS),
            ("tests/items.txt", "a\nb\nc\n"),
        ],
    );
    dir
}

fn submit(dir: &Workdir, id: &str, old: &str, new: &str) {
    assert!(STACK.contains(old), "{old}");
    dir.write(&format!("class/{id}/src/lib.rs"), STACK.replacen(old, new, 1));
    dir.write(&format!("class/{id}/src/errors.rs"), dir.read("assignment/src/errors.rs"));
}

#[test]
fn each_fault_costs_the_tests_that_meet_it_and_no_others() {
    let dir = stack_assignment("[limits]\ncpu_seconds = 1");
    let (depth, pop, top) = (
        "self.0.len()",
        "self.0.pop().ok_or(Empty)",
        "self.0.last().expect(\"it is empty\").clone()",
    );
    let tops = ["tests::unit", "top_of_nothing", "top_of_nothing_at_all"];
    let looping =
        "let start = std::time::Instant::now(); while start.elapsed().as_secs() < 60 {} 3";
    let cases: [(&str, &str, &str, &[&str], &str); 15] = [
        ("right", depth, "self.0.iter().count()", &[], ""),
        ("own_tests_do_not_count", "top(), 2)", "top(), no_such_name)", &[], ""),
        ("wrong", depth, "4", &["depth"], "A check failed"),
        ("hangs", depth, looping, &["depth"], "loop that never ends"),
        ("exits", depth, "std::process::exit(0)", &["depth"], "ended the whole program"),
        ("overflows", depth, "self.depth() + 1", &["depth"], "overflowed the stack"),
        ("returns_an_error", pop, "Err(Empty)", &["pop"], "returned an error"),
        ("other_message", "it is empty", "oops", &["top_of_nothing"], "panicked at src/lib.rs:16"),
        ("todo_is_no_panic", top, "todo!(\"empty\")", &tops, "not written yet"),
        ("nor_is_a_stub", top, "self.0.last()", &tops, "needs `Stack::top`"),
        (
            "opaque_stub",
            "self.0.iter().rev()",
            "self.0.iter().reverse()",
            &["items"],
            "needs `Stack::items`",
        ),
        ("missing", "pub fn pop", "pub fn take", &["pop"], "no method named `pop`"),
        (
            "other_signature",
            "depth(&self)",
            "depth(&self, _: u8)",
            &["depth"],
            "does not fit your code",
        ),
        ("no_macro", "#[macro_export]", "", &["items"], "does not fit your code"),
        (
            "other_crate",
            depth,
            "itertools::Itertools::collect_vec(self.0.iter()).len()",
            &["depth"],
            "needs `Stack::depth`",
        ),
    ];
    cases.iter().for_each(|(id, old, new, ..)| submit(&dir, id, old, new));
    let results = dir.grade_assignment();

    let titles =
        ["tests::unit", "depth", "items", "pop", "top_of_nothing", "top_of_nothing_at_all"];
    assert_eq!(results.each("right", "tests", "title"), titles);
    for (id, _, _, failed, reason) in cases {
        assert_eq!(results.failed_titles(id), failed, "{:#}", results.of(id));
        assert_eq!(results.total(id), (titles.len() - failed.len()) as f64, "{id}");
        assert!(dir.sent_to(id).contains(reason), "{:#}", results.of(id));
    }
    assert_eq!(
        ["right", "wrong", "missing"].map(|id| &results.of(id)["status"]),
        ["graded", "graded", "graded"]
    );
    assert!(dir.sent_to("other_crate").contains("does not offer the crate `itertools`"));
    assert!(dir.sent_to("missing").contains("`Stack::pop` is missing"));
}

#[test]
fn a_test_that_would_mean_something_else_with_the_submission_does_not_pass() {
    let dir = Workdir::new();
    let model = "pub const LIMIT: u32 = 9;\npub fn low_byte(number: u32) -> u32 { number % 256 }";
    let tests = "use sample::{LIMIT, low_byte};
        #[test] fn small() { assert_eq!(low_byte(3), 3); }
        #[test] fn large() { assert_eq!(low_byte(257), 1); }
        #[test] fn pattern() { assert!(matches!(low_byte(9), LIMIT)); }";
    dir.assign("edition = \"2021\"", &[("src/lib.rs", model), ("tests/all.rs", tests)]);
    dir.write(
        "class/narrow/lib.rs",
        model.replace("(number: u32)", "(number: u8)").replace("number % 256", "number.into()"),
    );
    dir.write("class/no_constant/lib.rs", model.replace("LIMIT", "MOST"));
    let overflowing = model.replace("% 256", "& 511u8 as u32");
    dir.write(
        "class/own_overflow/lib.rs",
        format!("#![allow(overflowing_literals)]\n{overflowing}"),
    );
    dir.write("class/refused_by_rust/lib.rs", overflowing);
    let results = dir.grade_assignment();
    assert_eq!(results.failed_titles("narrow"), ["large"]);
    assert!(dir.sent_to("narrow").contains("literal out of range for `u8`"));
    assert_eq!(results.failed_titles("no_constant"), ["pattern"]);
    assert_eq!((results.total("own_overflow"), results.total("refused_by_rust")), (3.0, 0.0));
}

#[test]
fn students_may_arrange_their_own_modules_and_a_missing_file_is_the_starters() {
    let dir = stack_assignment("");
    dir.write("class/own/src/lib.rs", STACK.replace("errors", "failure"));
    dir.write("class/own/src/failure/mod.rs", dir.read("assignment/src/errors.rs"));
    dir.write("class/half/errors.rs", dir.read("assignment/src/errors.rs"));
    let results = dir.grade_assignment();
    assert_eq!((results.total("own"), &results.of("own")["status"]), (6.0, &"graded".into()));
    assert_eq!(results.total("half"), 0.0);
}

#[test]
fn the_handout_has_the_tests_and_no_solution() {
    let dir = stack_assignment("");
    dir.write("assignment/class/someone/lib.rs", STACK);
    dir.write("assignment/course.toml", dir.read("course.toml"));
    let mut handout = dir.grader();
    handout
        .args(["handout", "handout", "--assignment", "assignment"])
        .assert()
        .success()
        .stderr(contains("nothing is hidden"));
    let files = dir.tree("handout");
    let names: Vec<&str> = files.iter().map(|(name, _)| &**name).collect();
    let (checker, names): (Vec<&str>, Vec<&str>) =
        names.iter().partition(|name| name.starts_with(".cargo/"));
    assert!(checker.contains(&".cargo/config.toml") && checker.contains(&".cargo/checker/main.rs"));
    let expected = ".github/workflows/check-work.yml .gitignore \
        Cargo.toml README.md src/errors.rs src/lib.rs tests/helpers/mod.rs tests/items.txt tests/stack.rs";
    assert_eq!(names.join(" "), expected);
    insta::assert_snapshot!(dir.read("handout/src/lib.rs"));
    insta::assert_snapshot!(dir.read("handout/README.md"));
}

#[test]
fn an_old_edition_and_a_build_script_work() {
    let dir = Workdir::new();
    let library = "include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));\npub fn async(dyn: u8) -> u8 { dyn + STEP }\n";
    let script = "fn main() { std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/made.rs\", \"const STEP: u8 = 1;\").unwrap(); }";
    let test =
        "extern crate sample;\nuse sample::*;\n#[test] fn adds() { assert_eq!(async(1), 2); }";
    dir.assign("", &[("src/lib.rs", library), ("build.rs", script), ("tests/old.rs", test)]);
    dir.write("class/right/lib.rs", library);
    dir.write("class/wrong/lib.rs", library.replace('+', "-"));
    let results = dir.grade_assignment();
    assert_eq!((results.total("right"), results.total("wrong")), (1.0, 0.0));
}

/// One crate has them all, since building the dependencies is most of the time.
#[test]
fn dependencies_and_a_program_with_its_command_line_work() {
    let dir = Workdir::new();
    let library = "pub fn show(number: u32) -> String { hex::encode([number as u8]) }\npub fn half(number: u32) -> u32 { number / 2 }\n";
    let program = "fn main() {\n    let number = std::env::args().nth(1).unwrap().parse().expect(\"a number\");\n    println!(\"{}\", sample::show(number));\n}\n";
    let tests = r#"
use proptest::prelude::*;
use rstest::rstest;
use sample::*;

#[rstest]
#[case(show(1), "01")]
#[case(half(4).to_string(), "2")]
#[case(show(255), "ff")]
fn table(#[case] got: String, #[case] expected: &str) { assert_eq!(got, expected); }

proptest! {
    #[test] fn halves(number in 0..1000_u32) { prop_assert_eq!(half(2 * number + 1), number); }
    #[test] fn lengths(number in 0..256_u32) { prop_assert_eq!(show(number).len(), 2); }
}

#[test] fn prints() { assert_cmd::cargo::cargo_bin_cmd!("sample").arg("10").assert().success().stdout("0a\n"); }
#[test] fn refuses() { assert_cmd::Command::new(env!("CARGO_BIN_EXE_sample")).arg("x").env_clear().assert().failure(); }
"#;
    let manifest = "edition = \"2024\"\n[dependencies]\nhex = \"0.4\"\n[dev-dependencies]\nassert_cmd = \"2\"\n\
                    proptest = { version = \"1\", default-features = false, features = [\"std\"] }\n\
                    rstest = { version = \"0.26\", default-features = false }";
    dir.assign(
        manifest,
        &[("src/lib.rs", library), ("src/main.rs", program), ("tests/all.rs", tests)],
    );
    let course = dir.path("course.toml");
    let escaping = format!(
        "fn main() {{ assert!(std::fs::read({course:?}).is_err() && !std::process::Command::new(\"cat\").arg({course:?}).status().unwrap().success());\n"
    );
    let cases: [(&str, &str, &str, &[&str]); 6] = [
        ("right", "", "", &[]),
        ("wrong", "number / 2", "number.div_ceil(2)", &["halves"]),
        ("missing", "pub fn half", "pub fn halve", &["halves", "table::case_2"]),
        (
            "uses_a_crate_of_the_tests",
            "number / 2",
            "{ use rstest as _; number / 2 }",
            &["halves", "table::case_2"],
        ),
        ("program_is_unwritten", "fn main() {\n", "fn main() {\ntodo!();", &["prints", "refuses"]),
        ("program_is_confined", "fn main() {\n", &escaping, &[]),
    ];
    for (id, old, new, _) in cases {
        for (name, text) in [("lib.rs", library), ("main.rs", program)] {
            dir.write(&format!("class/{id}/{name}"), text.replace(old, new));
        }
    }
    let results = dir.grade_assignment();
    for (id, _, _, failed) in cases {
        assert_eq!(results.failed_titles(id), failed, "{:#}", results.of(id));
    }
    assert_eq!(results.total("right"), 7.0);
    assert!(dir.sent_to("uses_a_crate_of_the_tests").contains("you can use `std` and `hex`."));
}

/// Each stops by itself, so that a broken guard harms nothing.
#[cfg(target_os = "linux")]
#[test]
fn the_programs_that_a_test_starts_share_its_limits() {
    let dir = Workdir::with("[limits]\ncpu_seconds = 1\nmemory_mb = 100\nthreads = 12");
    let test = "#[test] fn ends() { assert!(std::process::Command::new(env!(\"CARGO_BIN_EXE_sample\")).status().unwrap().success()); }";
    dir.assign("edition = \"2024\"", &[("src/main.rs", "fn main() {}"), ("tests/cli.rs", test)]);
    let pause = "std::thread::sleep(std::time::Duration::from_secs(3));";
    let many = "if std::env::args().len() == 1 { for _ in 0..30 { std::process::Command::new(std::env::args().next().unwrap()).arg(\"x\").spawn().unwrap(); } }";
    let cases = [
        (
            "loops",
            "let start = std::time::Instant::now(); while start.elapsed().as_secs() < 30 {}"
                .to_string(),
            "still running",
        ),
        (
            "grows",
            format!("let held = std::hint::black_box(vec![1u8; 150 << 20]); {pause}"),
            "100 MB",
        ),
        ("multiplies", format!("{many} {pause}"), "12 threads"),
    ];
    cases.iter().for_each(|(id, body, _)| {
        dir.write(&format!("class/{id}/main.rs"), format!("fn main() {{ {body} }}"))
    });
    let results = dir.grade_assignment();
    for (id, _, reason) in cases {
        assert!(results.feedback(id, 1).contains(reason), "{:#}", results.of(id));
    }
}

#[rstest]
#[case::no_test("", "/// ```ignore\n/// one();\n/// ```\npub fn one() {}", "no test to mark with")]
#[case::model_fails(
    "",
    "#[test] #[ignore] fn broken() { panic!(\"no\") }",
    "broken: a panic at src/lib.rs:1: no"
)]
#[case::model_does_not_compile("", "pub fn one() -> u8 { true }", "mismatched types")]
#[case::model_breaks_its_own_rule("", "#![deny(dead_code)] fn one() {}", "denies `dead_code`")]
#[case::bad_manifest("edition = 7", "", "cargo cannot read")]
fn a_crate_that_cannot_be_used_is_refused_with_the_reason(
    #[case] manifest: &str,
    #[case] library: &str,
    #[case] reason: &str,
) {
    let dir = Workdir::new();
    dir.assign(manifest, &[("src/lib.rs", library)]);
    dir.write("class/s/lib.rs", "");
    let mut grader = dir.grader();
    grader.args(["grade", "class", "--assignment", "assignment", "--out", "out"]);
    grader.assert().code(1).stderr(contains(reason).and(contains("assignment")));
    assert!(!dir.path("out/results.json").exists());
}
