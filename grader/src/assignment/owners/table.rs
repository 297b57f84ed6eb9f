//! The table of owners. Paths start at the assignment's crate, and may begin with `..`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::code::GivenCode;
use super::give::Give;
use super::mentions::{self, Group, Mentions};
use crate::assignment::case::TestCase;
use crate::assignment::folder::{Files, SHEET, is_within};
use crate::assignment::loaded::Assignment;
use crate::assignment::tree::Tree;
use crate::common::sources::folder_of;
use crate::{course, source};

/// The settings of tools, which lie at the top of a crate.
const SETTINGS: [&str; 10] = [
    "Cargo.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
    "rustfmt.toml",
    ".rustfmt.toml",
    "clippy.toml",
    ".clippy.toml",
    ".editorconfig",
    ".gitignore",
    ".gitattributes",
];

const LICENCES: [&str; 5] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "NOTICE"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Owner {
    Student,
    /// The course's, and students have it too.
    Given,
    /// The course's, and only marking has it: what is hidden, or read by hidden tests alone.
    Hidden,
    Nobody,
}

/// The files that the model was seen to open.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reads {
    pub while_building: BTreeSet<String>,
    /// For each file of tests, the place of one of its cases, and what they all opened.
    pub by_tests: Vec<(usize, BTreeSet<String>)>,
    /// By whatever else ran.
    pub by_others: BTreeSet<String>,
}

pub struct Owners {
    table: BTreeMap<String, Owner>,
    pub code: GivenCode,
    /// The given files that the model or a public test reads.
    pub data: BTreeSet<String>,
    /// Those that a module names even without its bodies, such as another week's grammar.
    pub of_emptied: BTreeSet<String>,
    /// The hidden files that hidden tests read, and that no solution needs in order to be built.
    pub of_hidden_tests: BTreeSet<String>,
}

impl Owners {
    /// `reads` are `None` where this computer cannot watch the model.
    pub fn of(assignment: &Assignment, cases: &[TestCase], reads: Option<&Reads>) -> Result<Self> {
        let (files, give) = (assignment.with_its_tree(), Give::of(&assignment.settings)?);
        let plan = assignment.plan(cases)?;
        let listed = plan.public.iter().filter(|_| !assignment.settings.public.is_empty());
        let marked = plan.tests.iter().chain(listed).flat_map(|test| test.cases.clone()).collect();
        let code = GivenCode::of(assignment, &files, cases, &marked, &|path| give.names(path));
        let [data, for_marking, mut of_hidden_tests] =
            data(assignment, &files, &code, reads.unwrap_or(&Reads::default()));
        let papers = papers(assignment, &files);
        let of_cases = |is_public: bool| -> BTreeSet<String> {
            let chosen = cases.iter().filter(|case| assignment.is_public(case) == is_public);
            chosen.flat_map(|case| assignment.files_of_case(case)).collect()
        };
        let (of_public_cases, of_hidden_cases) = (of_cases(true), of_cases(false));
        of_hidden_tests.extend(of_hidden_cases.iter().cloned());
        let owner = |path: &str| match () {
            _ if assignment.model.get(path).is_some() => Owner::Student,
            _ if assignment.is_hidden(path) || assignment.files.is_the_graders(path) => {
                Owner::Hidden
            }
            _ if of_hidden_cases.contains(path) => Owner::Hidden,
            _ if of_public_cases.contains(path) => Owner::Given,
            _ if code.texts.get(path).is_some() || give.names(path) => Owner::Given,
            _ if code.hidden_tests.iter().any(|(own, _)| own == path) => Owner::Hidden,
            _ if code.compiled.contains(path) => Owner::Nobody,
            _ if data.contains(path) || papers.contains(path) => Owner::Given,
            _ if for_marking.contains(path) => Owner::Hidden,
            _ => Owner::Nobody,
        };
        of_hidden_tests.retain(|path| owner(path) == Owner::Hidden);
        let table = files.iter().map(|(path, _)| (path.to_string(), owner(path))).collect();
        let emptied = code.texts.iter().filter(|(path, _)| code.emptied.contains(*path));
        let given = data
            .iter()
            .map(String::as_str)
            .filter(|path| !path.ends_with(".rs") && !give.names(path));
        let of_emptied = Mentions::in_code(emptied, &given.collect()).files;
        Ok(Self { table, code, data, of_emptied, of_hidden_tests })
    }

    pub fn owner(&self, path: &str) -> Owner {
        self.table.get(path).copied().unwrap_or(Owner::Nobody)
    }

    /// Whether the table has this file, or one in this folder.
    pub fn knows(&self, path: &str) -> bool {
        self.table.keys().any(|own| is_within(own, path))
    }

    pub fn files_of(&self, owner: Owner) -> impl Iterator<Item = &str> + Clone {
        self.table.iter().filter(move |(_, own)| **own == owner).map(|(path, _)| path.as_str())
    }

    /// The files that marking has no use for. It keeps all of `tests/`, and all that cargo reads.
    pub fn unused(&self, assignment: &Assignment) -> BTreeSet<String> {
        let is_kept = |path: &str| {
            is_within(path, "tests")
                || self.code.compiled.contains(path)
                || (Tree::is_a_setting(path) && !path.contains("credentials"))
                || path.contains("rust-toolchain")
        };
        let is_a_course = |path: &&str| {
            let text = (path.contains(".toml") && !assignment.is_hidden(path))
                .then(|| assignment.files.text(path));
            text.flatten().is_some_and(|text| course::secret_in(&text).is_some())
        };
        let courses = self.table.keys().map(String::as_str).filter(is_a_course);
        let unused = self.files_of(Owner::Nobody).filter(|path| !is_kept(path));
        unused
            .chain(courses.filter(|path| self.owner(path) != Owner::Given))
            .map(String::from)
            .collect()
    }
}

impl Assignment {
    /// Every file that it has, those outside its folder too.
    pub fn with_its_tree(&self) -> Files {
        let tree = self
            .tree
            .files
            .iter()
            .map(|(path, bytes)| (self.tree.in_the_crate(path), bytes.to_vec()));
        Files(self.files.0.clone().into_iter().chain(tree).collect())
    }

    /// Forgets these files, so that no submission can read them and no change to them is noticed.
    pub fn forget(&mut self, paths: &BTreeSet<String>) {
        self.files.0.retain(|path, _| !paths.contains(path));
        self.given_code =
            self.given_code.iter().filter(|(path, _)| !paths.contains(*path)).collect();
        // Cargo must see that the tests of other crates are there, and so they are there empty.
        for path in paths.iter().filter(|path| {
            self.package.locals.iter().all(|local| !local.other_roots.contains(path))
        }) {
            self.tree.files.0.remove(&self.tree.path(path));
        }
    }
}

/// What the model or a public test reads, what else marking may, and what only hidden tests do.
fn data(
    assignment: &Assignment,
    files: &Files,
    code: &GivenCode,
    reads: &Reads,
) -> [BTreeSet<String>; 3] {
    let paths: BTreeSet<&str> = files.iter().map(|(path, _)| path).collect();
    let settings = files
        .0
        .keys()
        .filter(|path| folder_of(path).ends_with(".cargo") && path.contains("config"));
    let settings: Vec<String> = settings
        .filter_map(|path| assignment.tree.files.text(&assignment.tree.path(path)))
        .collect();
    let filled = assignment.files.texts_in("handout");
    let public = code.texts.iter().chain(assignment.interface.starter.rust()).chain(filled.rust());
    let public = Mentions::in_code(public.chain(settings.iter().map(|text| ("", &**text))), &paths);
    let hidden = code.hidden_tests.iter().map(|(path, text)| (&**path, &**text));
    let hidden = Mentions::in_code(hidden, &paths);
    // Marking compiles other weeks' code as it is.
    let rest = assignment.given_code.rust().chain(assignment.test_code.rust());
    let units = assignment
        .unit_tests
        .iter()
        .flat_map(|tests| tests.texts().map(|text| (&*tests.file, text)));
    let rest = Mentions::in_code(rest.chain(units), &paths);

    let seen = |is_public: bool| -> BTreeSet<String> {
        let by_tests = reads.by_tests.iter().filter(|(case, _)| code.has_case[*case] == is_public);
        by_tests.flat_map(|(_, paths)| paths.clone()).collect()
    };
    let (mut given, for_hidden) = (&seen(true) | &public.files, &seen(false) | &hidden.files);
    // The compiler reads for hidden tests and for other weeks too, but then their code says so.
    let by_compiler = &(&reads.while_building - &for_hidden) - &rest.files;
    given.extend(
        by_compiler
            .into_iter()
            .filter(|path| public.has_in_a_group(path) || !hidden.has_in_a_group(path)),
    );
    let renamed = assignment.renamed.iter().map(|(_, new)| new.clone());
    given.extend(renamed.chain(assignment.settings.replaceable.clone()));

    // Where no test shows which files of a folder or a pattern are needed, any may be.
    let opened = &given | &for_hidden;
    let is_needed = |group: &&Group| {
        let is_for_hidden_tests =
            || group.files.is_disjoint(&given) && !group.files.is_disjoint(&for_hidden);
        group.files.is_disjoint(&opened) || (group.is_whole && !is_for_hidden_tests())
    };
    let guessed: BTreeSet<String> =
        public.groups.iter().filter(is_needed).flat_map(|group| group.files.clone()).collect();
    let is_for_hidden = |path: &String| {
        let is_narrower =
            |own: &Group| !public.groups.iter().any(|other| other.files.is_subset(&own.files));
        for_hidden.contains(path)
            || hidden.groups.iter().any(|own| own.files.contains(path) && is_narrower(own))
    };
    given.extend(guessed.into_iter().filter(|path| !is_for_hidden(path)));

    let comparisons = assignment.files.texts_in("comparisons");
    let others = assignment.model.rust().chain(assignment.given_code.rust());
    let others: Vec<_> = others.map(|(path, text)| (path, source::without_tests(text))).collect();
    let others = others.iter().map(|(path, text)| (*path, &**text)).chain(comparisons.rust());
    let to_build = &reads.while_building - &hidden.files;
    let only_for_hidden = &(&for_hidden - &to_build) - &Mentions::in_code(others, &paths).files;

    // A test may list a folder, to see that a student's code passes over a file in it.
    let groups = [public, hidden].into_iter().flat_map(|named| named.groups).chain(rest.groups);
    let for_marking = groups
        .flat_map(|group| group.files)
        .chain(rest.files)
        .chain(&reads.while_building | &reads.by_others);
    [given, for_marking.chain(for_hidden).collect(), only_for_hidden]
}

/// Manifests, the settings of tools, licences, `.github/`, and the sheet with what it links to.
fn papers(assignment: &Assignment, files: &Files) -> BTreeSet<String> {
    let is_at_a_top =
        |path: &str| assignment.package.locals.iter().any(|local| local.folder == folder_of(path));
    let is_a_paper = |path: &&String| {
        let name = path.rsplit('/').next().unwrap_or_default();
        let stem = name.split(['.', '-', '_']).next().unwrap_or_default().to_uppercase();
        let is_the_sheet =
            path.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("README"))
                && path.matches('.').count() < 2;
        (is_at_a_top(path) && (SETTINGS.contains(&name) || LICENCES.contains(&&*stem)))
            || ["Cargo.lock", ".cargo/config", ".cargo/config.toml", ".config/nextest.toml"]
                .contains(&&***path)
            || is_within(path, ".github")
            || is_the_sheet
    };
    let mut found: BTreeSet<String> = files.0.keys().filter(is_a_paper).cloned().collect();
    let mut pages = vec![if files.0.contains_key(SHEET) { SHEET } else { "README.md" }.to_string()];
    while let Some(page) = pages.pop() {
        let text = files.text(&page).filter(|_| !assignment.is_hidden(&page)).unwrap_or_default();
        for path in mentions::links(&page, &text) {
            if files.0.contains_key(&path) && found.insert(path.clone()) && path.ends_with(".md") {
                pages.push(path);
            }
        }
    }
    found
}
