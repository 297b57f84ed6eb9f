//! Finds and reads the files of the cases.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow};
use glob::{MatchOptions, Pattern};
use toml::Spanned;

use crate::assignment::case::{CaseKind, IoCase, TestCase};
use crate::assignment::folder::is_within;
use crate::assignment::loaded::Assignment;
use crate::assignment::package::TargetKind;
use crate::assignment::settings::{TestEntry, clean_path};
use crate::common::text;

pub const ENDINGS: [&str; 4] = ["in", "args", "out", "status"];

/// The path of another file of the case that `path` belongs to.
pub fn beside(path: &str, ending: &str) -> String {
    format!("{}.{ending}", path.rsplit_once('.').map_or(path, |(stem, _)| stem))
}

impl Assignment {
    /// Each `NAME.in`. One that would be empty need not be there, if `NAME.args` is.
    fn inputs(&self) -> BTreeSet<String> {
        let own = self.files.0.keys().filter(|path| !self.files.is_the_graders(path));
        let own = own.filter(|path| path.ends_with(".in") || path.ends_with(".args"));
        own.map(|path| beside(path, "in")).collect()
    }

    /// Those that are the tests of a crate which lists none, and has no other.
    fn usual_inputs(&self) -> Vec<String> {
        let is_usual = |path: &String| self.settings.tests.is_empty() && is_within(path, "tests");
        self.inputs().into_iter().filter(is_usual).collect()
    }

    pub fn may_have_io_cases(&self) -> bool {
        self.settings.entries().any(|entry| !entry.io.is_empty()) || !self.usual_inputs().is_empty()
    }

    /// The cases that are asked for, whether or not they have their `NAME.out` yet.
    pub fn io_cases(&self, has_other_tests: bool) -> Result<Vec<TestCase>> {
        let mut wanted = BTreeSet::new();
        for entry in self.settings.entries() {
            wanted.extend(self.asked_by(entry)?);
        }
        let has_a_program = self.programs().next().is_some();
        for path in self.usual_inputs().into_iter().filter(|_| has_a_program && !has_other_tests) {
            let program =
                self.program_of(None).map_err(|problem| anyhow!("{}: {problem}", self.shown));
            wanted.insert((path, program?));
        }
        let mut tests = BTreeSet::new();
        let mut case = |(number, (file, target)): (usize, (String, usize))| {
            let name = file.rsplit('/').next().unwrap_or_default().trim_end_matches(".in");
            let plain =
                name.to_lowercase().replace(|mark: char| !mark.is_ascii_alphanumeric(), "_");
            let mut test = format!("case_{plain}");
            while !tests.insert(test.clone()) {
                test += &format!("_{number}");
            }
            let (arguments, status) = (self.arguments_of(&file)?, self.status_of(&file)?);
            let kind = CaseKind::Io(IoCase { arguments, status, test });
            Ok(TestCase::new(kind, target, name.to_string(), file.clone()))
        };
        wanted.into_iter().enumerate().map(&mut case).collect()
    }

    /// The places in `cases` of those that an entry's `io` names.
    pub(in crate::assignment) fn io_cases_of(
        &self,
        entry: &TestEntry,
        cases: &[TestCase],
    ) -> Result<Vec<usize>> {
        let place = |(file, target): (String, usize)| {
            let is_it = |case: &TestCase| (&case.file, case.target) == (&file, target);
            cases.iter().position(is_it).with_context(|| self.lacks_its_output(&file))
        };
        self.asked_by(entry)?.into_iter().map(place).collect()
    }

    pub fn lacks_its_output(&self, input: &str) -> String {
        format!(
            "{0}/{input} has no {1} beside it. `grader verify {0} --refresh` has the model write it.",
            self.shown,
            beside(input.rsplit('/').next().unwrap_or_default(), "out")
        )
    }

    /// Each input, with the place of the program among the targets.
    fn asked_by(&self, entry: &TestEntry) -> Result<Vec<(String, usize)>> {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut found = Vec::new();
        for typed in &entry.io {
            let refuse = |problem: String| self.settings.refuse(typed, problem);
            let text = clean_path(typed.get_ref());
            let pattern = Pattern::new(&text);
            let pattern =
                pattern.map_err(|error| refuse(format!("this is no pattern: {}", error.msg)))?;
            let mut named = self.inputs();
            named.retain(|path| is_within(path, &text) || pattern.matches_with(path, options));
            if named.is_empty() {
                return Err(refuse(format!("\"{text}\" matches no NAME.in")));
            }
            let program = self.program_of(entry.program.as_ref()).map_err(refuse)?;
            found.extend(named.into_iter().map(|path| (path, program)));
        }
        Ok(found)
    }

    fn programs(&self) -> impl Iterator<Item = usize> + Clone {
        let targets = &self.package.targets;
        (0..targets.len()).filter(|&index| targets[index].kind == TargetKind::Program)
    }

    /// The one that is `named`, or else the only one, or else `src/main.rs`.
    fn program_of(&self, named: Option<&Spanned<String>>) -> Result<usize, String> {
        let (targets, count) = (&self.package.targets, self.programs().count());
        let found = self.programs().find(|&index| match named {
            Some(name) => targets[index].name == *name.get_ref(),
            None => count == 1 || targets[index].path == "src/main.rs",
        });
        let names: Vec<&str> = self.programs().map(|index| &*targets[index].name).collect();
        found.ok_or_else(|| match count {
            0 => "the crate has no program to run".to_string(),
            _ => {
                format!("name one of {} as `program`, in a [[test]] with `io`", text::list(&names))
            }
        })
    }

    fn arguments_of(&self, input: &str) -> Result<Vec<String>> {
        let path = beside(input, "args");
        shell_words::split(&self.files.text(&path).unwrap_or_default())
            .with_context(|| format!("{}/{path} cannot be read as arguments", self.shown))
    }

    fn status_of(&self, input: &str) -> Result<Option<i32>> {
        let path = beside(input, "status");
        let parse = |text: String| text.trim().parse::<u8>().map(i32::from);
        let status = self.files.text(&path).map(parse).transpose();
        status.with_context(|| format!("{}/{path} should hold a number from 0 to 255", self.shown))
    }

    pub fn files_of_case(&self, case: &TestCase) -> impl Iterator<Item = String> {
        let all = ENDINGS.map(|ending| beside(&case.file, ending));
        all.into_iter().filter(|path| case.io().is_some() && self.files.0.contains_key(path))
    }

    /// A case's `NAME.in` or `NAME.out`. Text reads the same however it was saved, unless every
    /// byte is to count.
    pub fn io_file(&self, case: &TestCase, ending: &str) -> Vec<u8> {
        let bytes = self.files.0.get(&beside(&case.file, ending)).map_or(&[][..], Vec::as_slice);
        let is_text = encoding_rs::Encoding::for_bom(bytes).is_some()
            || (str::from_utf8(bytes).is_ok() && !bytes.contains(&0));
        match is_text && !self.settings.exact_io {
            true => text::decode(bytes).text.replace("\r\n", "\n").into_bytes(),
            false => bytes.to_vec(),
        }
    }
}
