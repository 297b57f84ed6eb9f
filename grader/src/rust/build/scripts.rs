//! Runs a solution's build scripts. The course's own are believed. A student's never see a hidden
//! file, and may only add to what cargo had already decided.

use std::collections::BTreeSet;

use anyhow::Result;
use walkdir::WalkDir;

use super::cargo::{Recipe, Step};
use super::compiler::Compiler;
use super::data::{Reach, Use};
use super::handed_in::is_the_students;
use crate::assignment::Assignment;
use crate::common::sources::Sources;
use crate::sandbox::Cell;
use crate::source;

/// What a student's script may add to a command: a `cfg`, a library, and where to look for one.
const OPTIONS: [&str; 3] = ["--cfg", "-l", "-L"];

/// It may set no variable that begins so, since the loader, cargo or the harness obeys those.
const RESERVED: [&str; 4] = ["LD_", "CARGO", "GRADER_", "RUST"];

pub struct Scripts<'a> {
    pub compiler: &'a Compiler<'a>,
    pub cell: &'a Cell<'a>,
    /// As it is before the scripts have run.
    pub recipe: &'a Recipe,
    pub paths: &'a [String],
    pub code: &'a Sources,
}

impl Scripts<'_> {
    /// The recipe as the scripts leave it. The error may be a refusal, which a student may be shown.
    pub fn run(&self) -> Result<Recipe> {
        let assignment = self.compiler.assignment;
        if !self.are_the_courses() {
            return Ok(self.held_to_the_recipe(self.run_with(Reach::Handout, self.code)?));
        }
        let with_tests = || self.code.iter().chain(assignment.test_code.iter()).collect();
        match writes_tests(assignment).then(|| self.run_with(Reach::Everything, &with_tests())) {
            Some(Ok(recipe)) => Ok(recipe),
            _ => self.run_with(Reach::Handout, self.code),
        }
    }

    /// For the instructor, if the model's scripts may write tests that these cannot.
    pub fn doubt(&self) -> Option<String> {
        let assignment = self.compiler.assignment;
        let lacks_some = writes_tests(assignment)
            && !assignment.settings.hidden.is_empty()
            && !self.are_the_courses();
        lacks_some.then(|| "Its build is not the course's, so the build script ran without the hidden files. Tests that it writes from those may be missing.".to_string())
    }

    /// The text of each file that they left in `made`, unless they are the course's.
    pub fn made_by_a_student(&self, made: &Recipe) -> Vec<String> {
        if self.are_the_courses() {
            return Vec::new();
        }
        let kept = self.cell.path().join("scripts/debug/build");
        let is_theirs = |step: &&Step| self.code.get(&step.root).is_some();
        let folders = made.steps.iter().filter(is_theirs).filter_map(|step| {
            Some(kept.join(step.variable("OUT_DIR")?.rsplit_once("/debug/build/")?.1))
        });
        let files = folders.collect::<BTreeSet<_>>().into_iter().flat_map(WalkDir::new).flatten();
        let in_out_dir =
            files.flat_map(|file| self.cell.read(file.path())).flat_map(String::from_utf8);
        let beside = made.files.iter().filter(|(path, _)| self.recipe.files.get(path).is_none());
        in_out_dir.chain(beside.map(|(_, text)| text.to_string())).collect()
    }

    /// Whether nothing that a student wrote or chose runs in them.
    fn are_the_courses(&self) -> bool {
        let assignment = self.compiler.assignment;
        let is_the_courses = |path: &String| {
            let text = self.code.get(path).unwrap_or_default();
            let modules = source::modules(self.code, path).into_iter().map(|module| module.file);
            let mut others = modules
                .chain(source::included_files(path, text))
                .filter(|file| file != path && file.ends_with(".rs"));
            assignment
                .files
                .text(path)
                .is_some_and(|own| own.split_whitespace().eq(text.split_whitespace()))
                && others.all(|file| assignment.given_code.get(&file).is_some())
        };
        let uses_a_part = assignment
            .manifests()
            .iter()
            .any(|(_, manifest)| super::cargo::has_a_local_build_dependency(manifest));
        std::ptr::eq(self.recipe, &*self.compiler.recipe)
            && !uses_a_part
            && self.paths.iter().all(is_the_courses)
    }

    fn run_with(&self, reach: Reach, code: &Sources) -> Result<Recipe> {
        let top = self.cell.fixed_scratch()?;
        let shared = self.compiler.site(self.cell, self.recipe).lay_out(
            top.path(),
            code,
            reach,
            Use::Testing,
        )?;
        self.compiler.cargo().with_scripts_run(self.recipe, self.cell, &shared)
    }

    /// A script can print anything, and can write over cargo's records and over any file of the tree.
    fn held_to_the_recipe(&self, made: Recipe) -> Recipe {
        let assignment = self.compiler.assignment;
        let step = |old: &Step| {
            let mut step = old.clone();
            let is_it =
                |new: &&Step| (new.kind, &new.root, &new.name) == (old.kind, &old.root, &old.name);
            let Some(new) = made.steps.iter().find(is_it) else { return step };
            let is_new = |pair: &&[String]| {
                OPTIONS.contains(&&*pair[0]) && !old.options.windows(2).any(|known| known == *pair)
            };
            step.options.extend(new.options.windows(2).filter(is_new).flatten().cloned());
            for (name, value) in &new.variables {
                if name == "OUT_DIR" || !RESERVED.iter().any(|start| name.starts_with(start)) {
                    step.variables.retain(|(own, _)| own != name);
                    step.variables.push((name.clone(), value.clone()));
                }
            }
            step
        };
        let is_a_new_file = |(path, _): &(&str, &str)| {
            let own = assignment.tree.in_the_crate(path);
            self.recipe.files.get(path).is_none()
                && self.code.get(&own).is_none()
                && is_the_students(assignment, &own)
        };
        let files =
            self.recipe.files.iter().chain(made.files.iter().filter(is_a_new_file)).collect();
        Recipe { steps: self.recipe.steps.iter().map(step).collect(), files, ..made }
    }
}

/// Whether the tests take in what a build script makes.
pub fn writes_tests(assignment: &Assignment) -> bool {
    let units = assignment.unit_tests.iter().flat_map(|tests| tests.texts());
    assignment
        .test_code
        .iter()
        .map(|(_, text)| text)
        .chain(units)
        .any(|text| text.contains("OUT_DIR"))
}
