//! In a crate of many parts, a fault in one part, or a denied lint, costs only what needs that part.

use crate::support::{Results, Workdir};

/// A student, the file that they edit, the edit, the tests that they fail, and what they are told.
/// With no edit, the file is not handed in.
type Case = (&'static str, &'static str, Option<[&'static str; 2]>, &'static str, &'static str);

fn check(manifest: &str, files: &[(&str, &str)], class: &[Case]) -> Results {
    let dir = Workdir::new();
    dir.assign(manifest, files);
    for (id, edited, edit, ..) in class {
        let own = files.iter().filter(|(path, _)| {
            !["assignment", "starter", "tests"].iter().any(|start| path.starts_with(start))
        });
        dir.write(&format!("class/{id}/Cargo.toml"), dir.read("assignment/Cargo.toml"));
        for (path, text) in own.filter(|(path, _)| path != edited || edit.is_some()) {
            dir.write(&format!("class/{id}/{path}"), text);
        }
        edit.iter().for_each(|[old, new]| dir.edit(&format!("class/{id}/{edited}"), old, new));
    }
    let results = dir.grade_assignment();
    let mut wrong = Vec::new();
    for (id, _, _, failed, said) in class {
        let sent = dir.read(&format!("out/feedback/{id}.txt"));
        let is_right = results.failed(id) == *failed
            && sent.contains(said)
            && !sent.contains("replaced by the grader");
        wrong.extend((!is_right).then_some(sent));
    }
    assert!(wrong.is_empty(), "{}", wrong.concat());
    results
}

#[test]
fn other_weeks_an_inner_crate_and_lints() {
    let week = "use std::cmp::max;\n\
        pub fn parse(text: &str) -> usize { max(width(text), 1) }\n\
        fn width(text: &str) -> usize { text.len() }\n\
        pub fn twice(text: &str) -> usize { engine::parse(2) * parse(text) }\n";
    let settings = "format = 1\n\
        [[test]]\ncases = ['parse']\nabout = ['two::parse']\n\
        [[test]]\ncases = ['twice']\nabout = ['two::twice']\n\
        [[test]]\ncases = ['engine']\nabout = ['engine::parse']";
    let tests = "#[test] fn parse() { assert_eq!(sample::two::parse(\"abc\"), 3) }\n\
        #[test] fn twice() { assert_eq!(sample::two::twice(\"abc\"), 6) }\n\
        #[test] fn engine() { assert_eq!(engine::parse(4), 4) }";
    let files = [
        ("assignment.toml", settings),
        ("src/lib.rs", "#![deny(warnings)]\npub mod one;\npub mod two;\n"),
        ("src/one.rs", week),
        ("src/two.rs", week),
        ("engine/Cargo.toml", "[package]\nname = 'engine'\nversion = '0.1.0'\nedition = '2024'"),
        (
            "engine/src/lib.rs",
            "pub fn parse(size: u8) -> usize { wide(size) }\nfn wide(size: u8) -> usize { size.into() }",
        ),
        ("tests/weeks.rs", tests),
    ];
    let unused = Some(["{ max(", "{ let spare = 1; max("]);
    let class: [Case; 8] = [
        ("broken_week", "src/one.rs", Some(["{ max(", "{ max(] +"]), "", "src/one.rs:2"),
        ("missing_week", "src/one.rs", None, "", "3 out of 3"),
        (
            "inner_slip",
            "engine/src/lib.rs",
            Some(["size.into()", "size"]),
            "3",
            "your instructor's `engine::parse`",
        ),
        (
            "inner_missing",
            "engine/src/lib.rs",
            Some(["pub fn parse", "pub fn read"]),
            "3",
            "`engine::parse` is missing",
        ),
        ("slip", "src/two.rs", Some(["1) }", "true) }"]), "1", "mismatched types"),
        (
            "lint",
            "src/two.rs",
            unused,
            "1",
            "`two::parse`, which has something that this assignment does not allow",
        ),
        ("lint_elsewhere", "src/one.rs", unused, "", "denies `unused_variables`"),
        (
            "import",
            "src/two.rs",
            Some(["use ", "use std::fmt; use "]),
            "",
            "denies `unused_imports`",
        ),
    ];
    let manifest = "edition = '2024'\n[dependencies]\nengine = { path = 'engine' }";
    let results = check(manifest, &files, &class);
    // A stub leaves `max` and `width` unused, which is not the student's doing.
    for id in ["slip", "lint", "import"] {
        assert_eq!(results.each(id, "compile_errors", "text").len(), 1, "{:#}", results.of(id));
        assert_eq!(results.of(id)["status"], "partly-compiled");
    }
}

#[test]
fn a_build_script_and_a_procedural_macro() {
    let script = "fn main() {\n\
        let folder = std::env::var(\"OUT_DIR\").unwrap();\n\
        std::fs::write(folder + \"/size.rs\", \"const SIZE: u8 = 7;\").unwrap();\n}";
    let library = "include!(concat!(env!(\"OUT_DIR\"), \"/size.rs\"));\n\
        pub fn size() -> u8 { SIZE }\npub fn one() -> u8 { 1 }\npub fn two() -> u8 { macros::two!() }\n";
    let macros = "use proc_macro::TokenStream;\n\
        #[proc_macro]\npub fn two(_: TokenStream) -> TokenStream { \"2\".parse().unwrap() }\n\
        #[proc_macro]\npub fn three(_: TokenStream) -> TokenStream { \"3\".parse().unwrap() }\n";
    let tests = "#[test] fn a() { assert_eq!(sample::size(), 7) }\n\
        #[test] fn b() { assert_eq!(sample::one(), 1) }\n\
        #[test] fn c() { assert_eq!(sample::two(), 2) }\n\
        #[test] fn d() { assert_eq!(macros::three!(), 3) }";
    let of_macros =
        "[package]\nname = 'macros'\nversion = '0.1.0'\nedition = '2024'\n[lib]\nproc-macro = true";
    let files = [
        ("build.rs", script),
        ("starter/build.rs", "fn main() { todo!() }"),
        ("src/lib.rs", library),
        ("macros/Cargo.toml", of_macros),
        ("macros/src/lib.rs", macros),
        ("tests/all.rs", tests),
    ];
    let class: [Case; 6] = [
        ("script_slip", "build.rs", Some(["folder +", "folder -"]), "1", "build.rs:3"),
        ("no_script", "build.rs", None, "1", "build.rs was not handed in"),
        (
            "used_macro",
            "macros/src/lib.rs",
            Some(["\"2\".parse().unwrap()", "2"]),
            "3",
            "mismatched types",
        ),
        (
            "tested_macro",
            "macros/src/lib.rs",
            Some(["\"3\".parse().unwrap()", "3"]),
            "4",
            "needs `three`",
        ),
        (
            "signature",
            "macros/src/lib.rs",
            Some(["three(_: TokenStream", "three(_: Tokens"]),
            "4",
            "needs `three`",
        ),
        (
            "unwritten",
            "macros/src/lib.rs",
            Some(["\"3\".parse().unwrap()", "todo!()"]),
            "4",
            "macro of yours panicked",
        ),
    ];
    check("edition = '2024'\n[dependencies]\nmacros = { path = 'macros' }", &files, &class);
}
