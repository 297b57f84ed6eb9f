//! The files that make each doctest a `#[test]`.

use crate::assignment::{Assignment, Doctest, Expects};
use crate::common::sources::{Sources, folder_of, join};
use crate::source;

/// Beside the library's root, where a path that it includes most likely starts.
pub fn path_of(assignment: &Assignment, stem: &str) -> String {
    join(folder_of(&assignment.package.targets[0].path), &format!("{stem}.rs"))
}

/// The name of the `#[test]` in the file at `path`, if that is a doctest's.
pub fn stem_of(path: &str) -> Option<&str> {
    path.rsplit('/').next()?.strip_suffix(".rs").filter(|stem| stem.starts_with(Doctest::PREFIX))
}

/// Adds a doctest to the `files` of its program, and returns the path of their root.
pub fn add(assignment: &Assignment, doctest: &Doctest, files: &mut Sources) -> String {
    const RUN: &str = "assert!(::std::process::Termination::report(main()) == ::std::process::ExitCode::SUCCESS);";
    let (stem, code) = (doctest.stem(), &doctest.code);
    let (attribute, body) = match doctest.expects {
        Expects::ToPanic => ("#[should_panic]", RUN.to_string()),
        Expects::ToPass => ("", calls_of_tests(code).unwrap_or(RUN.to_string())),
        _ => ("", String::new()),
    };
    let path = path_of(assignment, &stem);
    files.set(&path, format!("{code}\n#[test] {attribute} fn {stem}() {{ {body} }}\n"));
    if !doctest.is_merged {
        return path;
    }
    let root = path_of(assignment, "grader_doctests");
    files.set(&root, format!("{}mod {stem};\n", files.get(&root).unwrap_or_default()));
    root
}

/// Under `test_harness`, a doctest has `#[test]`s in place of a `main`.
fn calls_of_tests(code: &str) -> Option<String> {
    let outline = source::Outline::of(code);
    let tests =
        outline.items.iter().filter(|item| code[item.whole.start..item.head].contains("test]"));
    let calls = || tests.map(|test| format!("{}();", test.name)).collect();
    outline.function("", "main").is_none().then(calls)
}
