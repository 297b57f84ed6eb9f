//! The course's Rust as students get it.

use std::collections::{BTreeMap, BTreeSet};

use super::examples;
use super::modules::Modules;
use super::tests_given::TestsGiven;
use super::usage::Usage;
use super::weeks::{Crates, Weeks};
use crate::assignment::case::{CaseKind, TestCase};
use crate::assignment::folder::{Files, is_within};
use crate::assignment::loaded::Assignment;
use crate::assignment::needed::Needed;
use crate::assignment::{comparison, starter};
use crate::common::sources::Sources;
use crate::source::Placed;

#[derive(Default)]
pub struct GivenCode {
    /// Each file that is compiled for students, the model's among them, less the tests that they
    /// do not get and the bodies that may be another week's.
    pub texts: Sources,
    /// Every file that cargo compiles for the instructor.
    pub compiled: BTreeSet<String>,
    /// The files that have lost bodies.
    pub emptied: BTreeSet<String>,
    /// Those that may be another week's, and keep their bodies because a program uses them.
    pub for_programs: BTreeSet<String>,
    /// The files that nothing which students have could run.
    pub idle: BTreeSet<String>,
    /// The files in which tests stand beside code, and go out or do not.
    pub with_unit_tests: BTreeSet<String>,
    pub without_unit_tests: BTreeSet<String>,
    /// The files that have tests of other weeks.
    pub with_other_weeks: BTreeSet<String>,
    /// The hidden tests with their helpers, and the comparisons, each with the path of its file.
    pub hidden_tests: Vec<(String, String)>,
    /// For each case, whether students have it.
    pub has_case: Vec<bool>,
}

impl GivenCode {
    /// `files` are all there are. `marked` are places in `cases`.
    pub fn of(
        assignment: &Assignment,
        files: &Files,
        cases: &[TestCase],
        marked: &BTreeSet<usize>,
        is_given: &dyn Fn(&str) -> bool,
    ) -> Self {
        let is_code = |path: &&String| {
            path.ends_with(".rs")
                && (!assignment.files.is_the_graders(path) || is_within(path, comparison::FOLDER))
        };
        let code: Sources = files
            .0
            .keys()
            .filter(is_code)
            .filter_map(|path| Some((path, files.text(path)?)))
            .collect();
        let holds_only_tests = |path: &str| {
            let tests = assignment.package.locals.iter().flat_map(|local| &local.other_roots);
            let mut tests = tests.filter(|root| root.split('/').any(|folder| folder == "tests"));
            assignment.test_code.get(path).is_some()
                || assignment.unit_test_files.iter().any(|own| own == path)
                || tests.any(|root| root == path)
                || (is_within(path, "..") && path.split(['/', '.']).any(|part| part == "tests"))
        };
        let crates = Crates::read(assignment, Modules::new(&code, &holds_only_tests), &code);
        let (modules, usage) = (&crates.modules, Usage::of(&crates.modules));
        let weeks = Weeks::tell_apart(
            assignment,
            &crates,
            &usage,
            marked.iter().map(|&place| &cases[place]),
            is_given,
        );
        let tests = TestsGiven::choose(assignment, modules, &usage, &weeks, is_given);

        let files_of = |places: &BTreeSet<usize>| -> BTreeSet<String> {
            places.iter().map(|&place| modules.file_of(place).to_string()).collect()
        };
        let compiled: BTreeSet<String> =
            modules.modules.iter().map(|module| module.file.to_string()).collect();
        let answers = examples::may_be_answers(assignment, modules, &code, is_given);
        let goes_out = |path: &str| {
            (compiled.contains(path) || assignment.model.get(path).is_some())
                && !tests.files_left.contains(path)
                && !answers.contains(path)
                && !is_within(path, comparison::FOLDER)
        };
        let cut = |(path, text): (&str, &str)| {
            let items: Vec<_> = tests.items_left.get(path).into_iter().flatten().collect();
            (path.to_string(), starter::without(text, &items))
        };
        let texts: Sources = code.iter().filter(|(path, _)| goes_out(path)).map(cut).collect();
        let emptied = files_of(&weeks.unused);
        let empty = |path: &str, text: &str| {
            let unused = weeks.unused.iter().filter(|&&place| modules.file_of(place) == path);
            let unused: Vec<&str> =
                unused.map(|&place| modules.definitions[place].whole()).collect();
            // Tests have been cut out, so items are known by their text and not their place.
            let is_unused = |placed: &Placed| {
                let own = &text[placed.parent.unwrap_or(placed.item).whole.clone()];
                unused.contains(&own)
            };
            let needed = Needed::of(path, &texts, |other| emptied.contains(other));
            without_bodies(text, &needed, &|placed| !is_unused(placed))
        };

        let hidden = &usage.reached(tests.hidden.clone()) - &tests.needed;
        let hidden =
            hidden.iter().map(|&place| (modules.file_of(place), &modules.definitions[place]));
        let hidden =
            hidden.filter(|(_, own)| own.is_for_tests).map(|(file, own)| (file, own.whole()));
        let comparisons = code.iter().filter(|(path, _)| is_within(path, comparison::FOLDER));
        let with_code = files_of(&modules.select(|_, module| !module.is_for_tests));
        let has_code = |path: &String| with_code.contains(path) && !holds_only_tests(path);
        let is_a_case_given = |case: &TestCase| match case.kind {
            CaseKind::Test => !crates.definitions_of(assignment, case).is_disjoint(&tests.given),
            _ => assignment.is_public(case),
        };
        Self {
            texts: texts.map_rust(|path, text| {
                if emptied.contains(path) { empty(path, text) } else { text.into() }
            }),
            for_programs: files_of(&weeks.for_programs),
            idle: &with_code - &files_of(&(&weeks.needed | &tests.needed)),
            with_unit_tests: files_of(&tests.given).into_iter().filter(has_code).collect(),
            without_unit_tests: files_of(&tests.hidden).into_iter().filter(has_code).collect(),
            with_other_weeks: files_of(&tests.of_other_weeks),
            hidden_tests: hidden
                .chain(comparisons)
                .map(|(file, text)| (file.into(), text.into()))
                .collect(),
            has_case: cases.iter().map(is_a_case_given).collect(),
            emptied,
            compiled,
        }
    }

    /// Whether students get working code from this folder.
    pub fn uses(&self, folder: &str) -> bool {
        self.texts.iter().any(|(path, _)| is_within(path, folder) && !self.idle.contains(path))
    }

    /// One of `texts` with no body left in it.
    pub fn wholly_emptied(&self, path: &str) -> String {
        let needed = Needed::of(path, &self.texts, |_| false);
        without_bodies(self.texts.get(path).unwrap_or_default(), &needed, &|_| false)
    }
}

/// Its tests stay, and the items that are `kept`.
fn without_bodies(text: &str, needed: &Needed, is_kept: &dyn Fn(&Placed) -> bool) -> String {
    let whole = |placed: &Placed| starter::is_in_tests(text, placed) || is_kept(placed);
    starter::emptied(text, &starter::Keeping { whole: &whole, needed, hints: &BTreeMap::new() })
}
