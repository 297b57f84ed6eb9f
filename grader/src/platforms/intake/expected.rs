//! What the assignment asks students to hand in, and which of those files a path stands for.

use std::collections::BTreeSet;

use super::course_crate::CourseCrate;
use super::{file_name, modules};
use crate::common::sources::{Sources, short_name};
use crate::course::Limits;
use crate::source;

/// Cargo's folders for code that uses a crate, and is no part of it.
pub const BESIDE_THE_SOURCE: [&str; 3] = ["tests", "examples", "benches"];

/// Any crate may have these, whether or not the handout did. In lower case.
const USUAL_FILES: [&str; 5] = ["cargo.toml", "cargo.lock", "readme.md", "notice", "license"];

/// All that intake needs to know of the assignment and the course.
pub struct Expected<'a> {
    pub limits: &'a Limits,
    /// Names that the course lets students hand in besides their sources.
    pub also_allowed: &'a [String],
    /// One file for each of `submit`, in order.
    pub starter: &'a Sources,
    /// A fork of the course's repository may hold it. The students' checker has none.
    pub model: &'a Sources,
    pub course: &'a CourseCrate,
    /// Whether a student's file at this path would be in the way of one that is not theirs to write.
    pub is_the_courses: &'a (dyn Fn(&str) -> bool + Sync),
    /// True if the assignment has no `submit`.
    pub may_add_modules: bool,
    /// The paths in the crate of everything else that students were given.
    pub handout_files: &'a [String],
    /// The ids of those who are already in the results, by which a resubmission is recognised.
    pub known_ids: &'a BTreeSet<String>,
    /// Whether a clone is marked by its commits.
    pub reads_git: bool,
    /// The path in `starter` whose types this text defines, if there is just one.
    pub identify: &'a (dyn Fn(&str) -> Option<&'a str> + Sync),
    /// For notes: what the starter's file at this path defines, such as "Game".
    pub defines: &'a (dyn Fn(&str) -> String + Sync),
}

/// How well a submitted path fits a path in the crate. Greater is better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// `day1.rs` is itself before it is a copy of `day.rs`.
    name_length: usize,
    shared_folders: usize,
    /// Nothing but `src/` was left out.
    is_whole: bool,
}

impl<'a> Expected<'a> {
    /// The paths of the files that are sought wherever they lie: those of `submit`, or else the
    /// crate's own modules. All else is taken from its place beside them.
    pub fn paths(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (course, has_submit) = (self.course, !self.may_add_modules);
        let is_a_module = move |path: &str| {
            path.ends_with(".rs")
                && course.build_script.as_deref() != Some(path)
                && !course.inner.iter().any(|folder| path.starts_with(folder))
        };
        self.starter
            .iter()
            .map(|(path, _)| path)
            .filter(move |path| has_submit || is_a_module(path))
    }

    /// Sorts the starter's files in its own order, and then all others by path.
    pub(super) fn place_of<'p>(&self, path: &'p str) -> (usize, &'p str) {
        (self.paths().position(|own| own == path).unwrap_or(usize::MAX), path)
    }

    /// The starter's file that shares the longest end with `path`. There is none if two fit
    /// equally well, or if another file of the handout fits better.
    pub fn file_for(&self, path: &str) -> Option<&'a str> {
        let mut fits: Vec<(Fit, &str)> =
            self.paths().filter_map(|file| Some((fit(path, file)?, file))).collect();
        fits.sort();
        let (best, file) = fits.pop()?;
        let is_tied = fits.last().is_some_and(|&(next, _)| next == best);
        let is_beaten = self.handout_files.iter().any(|given| fit(path, given) > Some(best));
        (!is_tied && !is_beaten).then_some(file)
    }

    /// Whether `path` has the name of any file that students write.
    pub(super) fn is_named_as_source(&self, path: &str) -> bool {
        self.paths().any(|file| fit(path, file).is_some())
    }

    /// Whether `text` is the starter's `file` as it was handed out, but for spacing.
    pub fn is_untouched(&self, file: &str, text: &str) -> bool {
        let is_the_same = |starter: &str| text.split_whitespace().eq(starter.split_whitespace());
        // The handout's copy may have unit tests.
        let has_the_same_code = |starter: &str| {
            text.contains("test")
                && source::one_line(&source::without_tests(text)) == source::one_line(starter)
        };
        self.starter
            .get(file)
            .is_some_and(|starter| is_the_same(starter) || has_the_same_code(starter))
    }

    /// Whether a file came in the handout, or is a test beside those that did.
    pub(super) fn is_from_the_handout(&self, path: &str) -> bool {
        let name = file_name::of(path).to_lowercase();
        let is_a_test = |path: &str| {
            file_name::extension(path) == "rs"
                && file_name::folders(path).any(|folder| folder == "tests")
        };
        let has_the_name = |given: &String| file_name::of(given).to_lowercase() == name;
        USUAL_FILES.contains(&name.as_str())
            || file_name::stands_for(&name, USUAL_FILES[0])
            || is_a_test(path)
            || self.handout_files.iter().any(|given| has_the_name(given) && !is_a_test(given))
    }

    /// Whether the course lets students hand in a file of this name.
    pub(super) fn is_also_allowed(&self, name: &str) -> bool {
        self.also_allowed.iter().any(|allowed| allowed.eq_ignore_ascii_case(name))
    }

    /// Whether the file at `path` may be taken for `file` on the strength of the types in it.
    /// Tests and examples often have types of their own, so less is believed of them.
    pub(super) fn may_identify(&self, path: &str, file: &str) -> bool {
        !lies_beside(path, file) || !(self.may_add_modules || modules::is_crate_root(file))
    }
}

/// Whether `path` is among tests, examples or benchmarks, and the crate's `file` is not.
pub fn lies_beside(path: &str, file: &str) -> bool {
    file_name::folders(path).any(|folder| {
        BESIDE_THE_SOURCE.contains(&folder) && !file_name::folders(file).any(|own| own == folder)
    })
}

/// How many folders two paths have in common, counted outwards from their names.
pub fn shared_folders(path: &str, other: &str) -> usize {
    let pairs = file_name::folders(path).zip(file_name::folders(other));
    pairs.take_while(|(one, other)| one.eq_ignore_ascii_case(other)).count()
}

fn fit(path: &str, file: &str) -> Option<Fit> {
    let name = file_name::of(file);
    if !file_name::stands_for(file_name::of(path), name) {
        return None;
    }
    let shared_folders = shared_folders(path, file);
    // A `mod.rs` takes its real name from its folder.
    let is_a_module = |folder: &str| folder != "src" && !file_name::is_archive(folder);
    let is_another_module = name == "mod.rs"
        && shared_folders == 0
        && file_name::folders(path).next().is_some_and(is_a_module);
    let is_whole = shared_folders >= file_name::folders(short_name(file)).count();
    (!is_another_module).then_some(Fit { name_length: name.len(), shared_folders, is_whole })
}
