//! The public cases as students get them: their files, and `#[test]`s that run them.

use crate::assignment::case::TestCase;
use crate::assignment::folder::Files;
use crate::assignment::loaded::Assignment;
use crate::source;

use super::files::beside;

const CHECK: &str = include_str!("../../../assets/io-test.rs.in");
const OUTPUT: &str = include_str!("output.rs");

impl Assignment {
    /// Adds to a handout that has the files of `cases` as they were saved.
    pub(in crate::assignment) fn add_io_tests(&self, cases: &[TestCase], handout: &mut Files) {
        let mut tests = String::new();
        for case in cases.iter().filter(|case| self.is_public(case)) {
            let Some(io) = case.io() else { continue };
            for ending in ["in", "out"] {
                let file = handout.0.get_mut(&beside(&case.file, ending));
                file.into_iter().for_each(|bytes| *bytes = self.io_file(case, ending));
            }
            tests += &format!(
                "\n#[test]\nfn {}() {{\n    check(env!(\"CARGO_BIN_EXE_{}\"), {:?}, &{:?}, {:?});\n}}\n",
                io.test,
                self.package.targets[case.target].name,
                case.file.trim_end_matches(".in"),
                io.arguments,
                io.status
            );
        }
        if tests.is_empty() {
            return;
        }
        let output = source::without_headers(&source::without_tests(OUTPUT));
        let text = format!(
            "//! Runs your program on each public case. You need not read or change this.\n\
             #![allow(warnings, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]\n\
             {tests}\nconst IS_EXACT: bool = {};\n{CHECK}\nmod output {{\n{}\n}}\n",
            self.settings.exact_io,
            output.trim()
        );
        let mut path = "tests/io.rs".to_string();
        while handout.0.contains_key(&path) || self.files.0.contains_key(&path) {
            path = path.replace(".rs", "_cases.rs");
        }
        handout.0.insert(path, text.into_bytes());
    }
}
