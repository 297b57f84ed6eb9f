//! The model's doctests are tests, and a student's own are not.

use predicates::str::contains;

use crate::support::Workdir;

const MODEL: &str = r#"//! ```
//! #[macro_use] extern crate sample;
//! assert_eq!(twice!(2), 4);
//! ```
#[macro_export] macro_rules! twice { ($n:expr) => { 2 * $n } }

pub struct Key { turns: u8 }

impl Key {
    /// ```
    /// use sample::*;
    /// assert_eq!(Key::new("2".parse()?).spend(), Some(2));
    /// # Ok::<(), std::num::ParseIntError>(())
    /// ```
    /// ```should_panic
    /// sample::Key::new(0);
    /// ```
    pub fn new(turns: u8) -> Self { assert!(turns > 0); Self { turns } }

    /// ```compile_fail
    /// let key = sample::Key::new(1);
    /// key.spend();
    /// key.spend();
    /// ```
    /// ```compile_fail
    /// sample::Key::new(1).turns;
    /// ```
    /// ```ignore
    /// not Rust
    /// ```
    pub fn spend(self) -> Option<u8> { Some(self.turns) }
}

/// ```no_run
/// use sample::wait;
/// loop {}
/// ```
pub fn wait() {}

#[test] fn unit() { wait(); }
"#;

fn assignment() -> Workdir {
    let dir = Workdir::new();
    dir.assign("edition = '2021'", &[("src/lib.rs", MODEL)]);
    dir
}

#[test]
fn each_is_a_test_after_the_others() {
    let dir = assignment();
    dir.submit_edits("src/lib.rs", &[
        ("own_fails", "pub struct Key", "/// ```\n/// panic!()\n/// ```\npub struct Key"),
        ("own_changed", "2 * $n", "3 * $n"),
        ("no_panic", "assert!(turns > 0);", ""),
        ("unwritten", "assert!(turns > 0); Self { turns }", "todo!()"),
        ("unfinished", "assert!(turns > 0);", "assert!(turns > 0); if turns > 9 { todo!() }"),
        ("borrows", "spend(self)", "spend(&self)"),
        ("open_field", "{ turns: u8 }", "{ pub turns: u8 }"),
        ("renamed", "pub fn spend(", "pub fn spent("),
        ("private", "pub fn wait", "fn wait"),
        ("broken", "Some(self.turns)", "Some(\"\")"),
        ("fools", "pub fn spend(self) -> Option<u8> { Some(self.turns) }\n}",
            "pub fn spend(self) -> Option<u8> { None } }\n#[allow(non_snake_case)] pub fn Some(_: u8) -> Option<u8> { None }"),
    ]);
    dir.edit("class/own_changed/src/lib.rs", "twice!(2), 4", "twice!(2), 6");
    dir.write("class/other_field/src/lib.rs", MODEL.replace("turns", "count"));
    dir.write("class/empty/src/lib.rs", "pub fn wait() {}");
    let results = dir.grade_assignment();
    let titles = results.each("empty", "tests", "title");
    assert_eq!(titles[..3], ["unit", "src/lib.rs - (line 1)", "src/lib.rs - Key::new (line 10)"]);
    assert_eq!(titles.len(), 7);
    results.assert_failed(&[
        ("own_fails", ""),
        ("other_field", ""),
        ("own_changed", "2"),
        ("no_panic", "4"),
        ("unwritten", "3456"),
        ("unfinished", ""),
        ("borrows", "5"),
        ("open_field", "6"),
        ("renamed", "35"),
        ("private", "7"),
        ("broken", "35"),
        ("empty", "23456"),
    ]);
    assert!(results.failed("fools").contains('3'));
    results.assert_told("no_panic", 4, &["should have panicked", "`cargo test --doc Key::new`"]);
    results.assert_told("unwritten", 5, &["`Key::new`, which is not written yet"]);
    results.assert_told("renamed", 3, &["struct `sample::Key`"]);
    results.assert_told("borrows", 5, &["must not compile, but with your code it does"]);
    results.assert_told("renamed", 5, &["another reason", "no method named `spend`"]);
}

#[test]
fn verify_speaks_of_them_and_they_can_be_turned_off() {
    let dir = assignment();
    let verify = || dir.grader().args(["verify", "assignment", "--no-mutants"]).assert();
    dir.edit("assignment/src/lib.rs", "twice!(2), 4", "twice!(2), 5");
    verify()
        .code(1)
        .stderr(contains("src/lib.rs - (line 1)"))
        .stderr(contains("`doctests = false`"));
    dir.write("assignment/assignment.toml", "format = 1\n[[test]]\ncases = ['*Key::spend*']");
    verify().success().stdout(contains("and earns nothing")).stdout(contains("Key::new (line 10)"));
    dir.write("assignment/assignment.toml", "format = 1\ndoctests = false");
    dir.submit_edits("src/lib.rs", &[("ash", "", "")]);
    assert_eq!(dir.grade_assignment().each("ash", "tests", "title"), ["unit"]);
}

#[test]
fn a_macro_that_is_still_the_starters_earns_nothing_by_refusing() {
    let dir = Workdir::new();
    let library = |rules: &str| {
        format!(
            "/// ```compile_fail\n/// sample::sum!(,);\n/// ```\n#[macro_export] macro_rules! sum {{ {rules} }}"
        )
    };
    let (right, starter) =
        (library("($($n:expr),*) => { 0 $(+ $n)* }"), library("() => { todo!() }"));
    let test = "#[test] fn adds() { assert_eq!(sample::sum!(1, 2), 3) }";
    dir.assign(
        "edition = '2021'",
        &[("src/lib.rs", &right), ("starter/src/lib.rs", &starter), ("tests/t.rs", test)],
    );
    dir.write("class/right/lib.rs", &right);
    dir.write("class/untouched/lib.rs", format!("{starter}\npub fn more() {{}}"));
    let results = dir.grade_assignment();
    results.assert_failed(&[("right", ""), ("untouched", "12")]);
    results.assert_told("untouched", 1, &["no rule of a macro matches"]);
}
