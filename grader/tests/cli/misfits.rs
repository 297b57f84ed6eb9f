//! Code that compiles, but that some test cannot be built with. It is never said not to compile.

use crate::support::{Results, Workdir};

const MODEL: &str = "#[derive(Debug, Clone, PartialEq)]\npub struct Mark(pub u8);\n\
    pub fn best<T: PartialOrd>(all: &[T]) -> Option<&T> { all.iter().reduce(|a, b| if b > a { b } else { a }) }\n\
    pub fn half(mark: u8) -> u8 { mark / 2 }\n";

/// The bound of `best` is for students to choose.
const STARTER: &str = "#[derive(Debug, Clone, PartialEq)]\npub struct Mark(pub u8);\n\
    pub fn best<T>(all: &[T]) -> Option<&T> { todo!() }\n\
    pub fn half(mark: u8) -> u8 { todo!() }\n";

const HIDDEN: &str = "#[derive(PartialEq, PartialOrd)] struct Kelvin(f64);\n\
    #[test] fn a_own_type() { assert!(sample::best(&[Kelvin(273.15)]).is_some()) }\n\
    #[test] fn b_floats() { assert!(sample::best(&[273.15_f32]).is_some()) }\n\
    #[test] fn c_copies() { let kelvin = sample::Mark(7); assert_eq!(kelvin.clone(), kelvin) }\n\
    #[test] fn d_halves() { let kelvin: u8 = sample::half(88); assert_eq!(kelvin, 44) }";

/// Each student, their edit of the model, the tests that they fail, and what the first of those says.
const CLASS: [(&str, &str, &str, &str, &str); 5] = [
    (
        "bound",
        "T: PartialOrd",
        "T: Ord",
        "12",
        "`_: Ord` is not satisfied, as a bound in `best` asks",
    ),
    ("no_clone", " Clone,", "", "3", "no method named `clone` found for struct `Mark`"),
    ("no_debug", "Debug, ", "", "3", "`Mark` doesn't implement `Debug`"),
    (
        "wider",
        "(mark: u8) -> u8",
        "(mark: u32) -> u32",
        "4",
        "(expected `u8`, found `u32`). Your `half` differs from the starter's `pub fn half(mark: u8) -> u8`",
    ),
    ("no_best", "pub fn best", "pub fn top", "125", "`best` is missing."),
];

fn grade(settings: &str) -> (Workdir, Results) {
    let dir = Workdir::with(settings);
    let files = [
        ("assignment.toml", "format = 1\nhidden = ['tests/hidden.rs']"),
        ("src/lib.rs", MODEL),
        ("starter/src/lib.rs", STARTER),
        ("tests/hidden.rs", HIDDEN),
        ("tests/public.rs", "#[test] fn whole() { assert_eq!(sample::best(&[1, 2]), Some(&2)) }"),
    ];
    dir.assign("edition = '2024'", &files);
    let count = if settings.is_empty() { CLASS.len() } else { 1 };
    for (id, old, new, ..) in &CLASS[..count] {
        dir.write(&format!("class/{id}/src/lib.rs"), MODEL.replace(old, new));
    }
    let results = dir.grade_assignment();
    (dir, results)
}

fn assert_is_told_the_truth(dir: &Workdir, results: &Results, id: &str) {
    assert_eq!(results.of(id)["status"], "graded", "{id}");
    assert_eq!(results.concerns(id), ["misfit"], "{id}");
    assert!(results.each(id, "compile_errors", "text").is_empty(), "{id}");
    let sent =
        ["txt", "html"].map(|ending| dir.read(&format!("out/feedback/{id}.{ending}"))).concat();
    for untrue in ["not compile", "compiled in part", "exit", "best<T>", "best&lt;T&gt;"] {
        assert!(!sent.contains(untrue), "{id} is told {untrue:?}");
    }
    let feedback = results.each(id, "tests", "feedback").concat().to_lowercase();
    for secret in ["kelvin", "273", "f32", "f64", "88", "partialord"] {
        assert!(!feedback.contains(secret), "{id} is told {secret:?}:\n{feedback}");
    }
}

#[test]
fn the_reason_is_shown_without_the_test_or_a_signature_that_is_left_open() {
    let (dir, results) = grade("");
    for (id, _, _, failed, said) in CLASS {
        assert_eq!(results.failed(id), failed, "{:#}", results.of(id));
        let feedback = results.feedback(id, failed[..1].parse().unwrap());
        assert!(feedback.contains(said), "{id}: {feedback}");
        assert_is_told_the_truth(&dir, &results, id);
    }
}

#[test]
fn without_salvage_it_costs_the_tests_that_are_built_together() {
    let (dir, results) = grade("[marks]\nsalvage = false");
    assert_eq!(results.failed("bound"), "1234");
    assert!(results.feedback("bound", 4).contains("or one that is built with it"));
    assert_is_told_the_truth(&dir, &results, "bound");
}

#[test]
fn a_test_whose_module_is_gone_is_no_exit() {
    let dir = Workdir::new();
    let module = "pub fn one() -> u8 { 1 }\n#[test] fn is_one() { assert_eq!(one(), 1) }";
    dir.assign("edition = '2024'", &[("src/lib.rs", "pub mod sums;"), ("src/sums.rs", module)]);
    dir.write("class/flat/src/lib.rs", "pub fn one() -> u8 { 1 }");
    dir.write("class/off/src/lib.rs", "#[cfg(any())] pub mod sums;");
    dir.write("class/off/src/sums.rs", "pub fn one() -> u8 { 1 }");
    let results = dir.grade_assignment();
    for (id, said) in
        [("flat", "a file that was not handed in"), ("off", "is not part of your crate")]
    {
        let feedback = results.feedback(id, 1);
        assert!(feedback.contains(said) && !feedback.contains("exit"), "{feedback}");
        assert_eq!(results.of(id)["status"], "graded");
    }
}
