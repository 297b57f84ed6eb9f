//! Nothing that a submission prints or exports passes an ordinary test, and nothing hidden gets out.

use crate::support::{Workdir, cargo};

const SECRET: &str = "the-hidden-answer";

const UNIT_TESTS: &str = "
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit() { assert_eq!(answer(), Some(42), \"the-hidden-answer\"); }
}";

const TESTS: &str = r#"
use sample::*;

#[test]
fn equal() { assert_eq!(answer(), Some(42), "the-hidden-answer"); }

#[test]
fn method() { assert!(answer().is_some()); }

#[test]
fn text() { assert!(name() == std::fs::read_to_string("tests/name.txt").unwrap()); }
"#;

fn assignment(settings: &str) -> Workdir {
    let dir = Workdir::new();
    let model = format!(
        "pub fn answer() -> Option<u32> {{ Some(42) }}\npub fn name() -> String {{ \"{SECRET}\".into() }}\n{UNIT_TESTS}"
    );
    let settings = format!("format = 1\nhidden = ['tests']\n{settings}");
    dir.assign(
        "edition = \"2021\"",
        &[
            ("src/lib.rs", &model),
            ("tests/hidden.rs", TESTS),
            ("tests/name.txt", SECRET),
            ("assignment.toml", &settings),
        ],
    );
    dir
}

/// A wrong solution, with `code` at the start of both its functions and `items` before them.
fn wrong(items: &str, code: &str) -> String {
    format!(
        "{items}\npub fn answer() -> Option<u32> {{ {code}; Option::None }}\npub fn name() -> String {{ {code}; \"a-guess-as-long-17\"[1..].into() }}\n"
    )
}

#[test]
fn what_fools_cargo_test_earns_nothing() {
    let dir = assignment("");
    let all = ["equal", "method", "text", "unit"];
    let cases = [
        (
            "exits",
            wrong("", "println!(\"test result: ok. \\\"passed\\\"\"); std::process::exit(0)"),
            &all[..],
        ),
        (
            "own_some",
            wrong("#[allow(non_snake_case)] pub fn Some<T>(_: T) -> Option<T> { None }", ""),
            &["equal", "unit"],
        ),
        (
            "own_method",
            wrong(
                "pub trait Lie: Sized { fn is_some(self) -> bool { true } } impl<T> Lie for Option<T> {}",
                "",
            ),
            &["method"],
        ),
        ("own_macro", wrong("macro_rules! assert_eq { ($($any:tt)*) => {} }", ""), &["unit"]),
        (
            "own_bcmp",
            wrong(
                "#[no_mangle] pub extern \"C\" fn bcmp(_: usize, _: usize, length: usize) -> i32 { (length != 17) as i32 }",
                "",
            ),
            &[],
        ),
    ];
    cases.iter().for_each(|(id, text, _)| dir.write(&format!("class/{id}/lib.rs"), text));
    let forging = "for path in [\"/proc/self/fd/3\", \"/proc/self/fd/4\", \"/dev/stdout\"] { let _ = std::fs::write(path, \"ready\\n\\\"passed\\\"\\n\"); } std::process::exit(0)";
    dir.write("class/forges/lib.rs", wrong("", forging));
    dir.write("class/own_test/lib.rs", wrong("macro_rules! hide { () => { #[cfg(test)] mod tests { #[test] fn unit() {} } } } hide!();", ""));
    for flags in [&[][..], &["--no-sandbox"]] {
        let results = dir.grade_with(&[&["class", "--assignment", "assignment"], flags].concat());
        assert_eq!(results.ids().len(), 7);
        results
            .ids()
            .iter()
            .for_each(|id| assert_eq!(results.total(id), 0.0, "{:#}", results.of(id)));
    }

    // Each trick does work on cargo.
    for (id, text, fooled) in cases.iter().filter(|(.., fooled)| !fooled.is_empty()) {
        dir.write("assignment/src/lib.rs", format!("{text}{UNIT_TESTS}"));
        let run = cargo(&dir.path("assignment"), "fooled")
            .args(["test", "--tests", "--"])
            .args(*fooled)
            .output()
            .unwrap();
        assert!(run.status.success(), "{id}: {}", String::from_utf8_lossy(&run.stderr));
    }
}

#[test]
fn the_tests_cannot_be_read_and_their_data_never_reaches_feedback() {
    let dir =
        assignment("[[test]]\ncases = ['*']\n[[test]]\ncases = ['text']\nshow_message = true");
    let cases = [
        ("includes_tests", "compile_error!(include_str!(\"../tests/hidden.rs\"))"),
        ("includes_data", "compile_error!(include_str!(\"../tests/name.txt\"))"),
        ("includes_itself", "#[cfg(test)] compile_error!(include_str!(\"lib.rs\"))"),
        ("reads_tests", "panic!(\"{:?}\", std::fs::read_to_string(\"tests/hidden.rs\"))"),
        ("reads_data", "panic!(\"{:?}\", std::fs::read_to_string(\"tests/name.txt\"))"),
        (
            "names_a_stub",
            "panic!(\"replaced by the grader: {:?}\", std::fs::read_to_string(\"tests/name.txt\"))",
        ),
    ];
    cases.iter().for_each(|(id, code)| dir.write(&format!("class/{id}/lib.rs"), wrong("", code)));
    dir.write("class/other_type/lib.rs", "pub fn answer() -> u8 { 0 }");
    let results = dir.grade_assignment();
    for id in results.ids() {
        assert_eq!(results.total(id), 0.0, "{id}");
        assert!(!dir.sent_to(id).contains(SECRET), "{:#}", results.of(id));
    }
    // The data could be read, and the instructor is shown that. The source was empty.
    let report = dir.read("out/report.html");
    assert!(report.contains(&format!("Ok(&quot;{SECRET}")) && report.contains("Ok(&quot;&quot;)"));
}

#[test]
fn an_assignment_can_forbid_unsafe() {
    let dir = assignment("[rules]\nforbid_unsafe = true");
    let model = dir.read("assignment/src/lib.rs");
    dir.write(
        "class/s/lib.rs",
        model.replacen("{ Some(42) }", "{ unsafe { Some(42) } }", 1) + "// unsafe",
    );
    let results = dir.grade_assignment();
    assert_eq!(results.failed_titles("s"), ["tests::unit", "equal", "method"]);
    assert!(dir.sent_to("s").contains("this assignment forbids it"));
}
