//! The model's functions, standing in for a student's that a test needs but is not about.
//!
//! A stand-in works on the student's types, and calls the student's version of each function that
//! the starter asks for. All else that it uses comes with it from the model. rustc, and never a
//! spelling, decides what each name means: see `mirror` for paths, and `rename` for methods.

mod helpers;
mod mirror;
mod quote;
mod rename;
mod scope;

use std::collections::HashSet;

use anyhow::Result;

use self::helpers::Ownership;
use super::compiler::Compiler;
use super::salvage::Salvage;
use super::solution::Build;
use super::test_code::TestCode;
use crate::assignment::Function;
use crate::common::sources::Sources;
use crate::source::{self, ItemKind, Placed};

/// What is added to the name of a method of the model's, and to a student's helper.
const OF_THE_MODEL: &str = "_of_the_model_";
const OF_THE_STUDENT: &str = "_of_the_student_";

/// The model, made ready once to stand in for anyone.
pub struct Understudy {
    /// With the given code. Each helper that belongs to a type has a name that nobody else has.
    code: Sources,
    /// What the tests are about. That is never taken from the model.
    about: Vec<String>,
}

impl Understudy {
    pub fn new(compiler: &Compiler, about: Vec<String>, tests: &[TestCode]) -> Result<Self> {
        let assignment = compiler.assignment;
        let model = assignment.model.map_rust(|_, text| source::without_tests(text));
        let code = assignment.given_code.iter().chain(model.iter()).collect();
        let ownership = Ownership::new(assignment, &about);
        let is_a_helper = |file: &str, placed: &Placed| {
            placed.parent.is_some() && !ownership.is_the_students(file, placed)
        };
        let compile = |code: Sources| {
            let salvage =
                Salvage::new(&assignment.interface, Vec::new(), &code, Sources::default());
            Build::of(compiler, salvage.with_code(code), tests, false)
        };
        let renamed = rename::all(&code, compile, OF_THE_MODEL, is_a_helper)?;
        Ok(Self { code: renamed.unwrap_or(code), about })
    }

    /// The solution of `own`, with the model's functions in place of as many of `functions` as fit
    /// it, if any does. Nothing that rustc says of it may be shown.
    pub fn stand_in<'a, 'f>(
        &self,
        own: &Build<'a>,
        functions: &[&'f Function],
        tests: &[TestCode],
    ) -> Result<Option<(Build<'a>, Vec<&'f Function>)>> {
        let (mut fitting, mut build, mut untried) = (Vec::new(), None, vec![functions]);
        while let Some(group) = untried.pop().filter(|group| !group.is_empty()) {
            match self.build(own, &[&fitting, group].concat(), tests)? {
                Some(built) => {
                    fitting.extend(group);
                    build = Some(built);
                }
                None if group.len() > 1 => {
                    let (first, second) = group.split_at(group.len() / 2);
                    untried.extend([second, first]);
                }
                None => {}
            }
        }
        Ok(build.map(|build| (build, fitting)))
    }

    /// `None` unless all of `functions` fit.
    fn build<'a>(
        &self,
        own: &Build<'a>,
        functions: &[&Function],
        tests: &[TestCode],
    ) -> Result<Option<Build<'a>>> {
        let ownership = Ownership::new(own.assignment(), &self.about);
        let theirs = &own.salvage.code;
        let Some(parts) = mirror::parts(&ownership, &self.code, theirs, functions) else {
            return Ok(None);
        };
        // A helper of the student's must not answer to a name that the model's code uses.
        let used = parts.words();
        let tested = self.named_by_tests(own, tests);
        let is_in_the_way = |file: &str, placed: &Placed| {
            used.contains(&*placed.item.name)
                && !tested.contains(&placed.path())
                && own.salvage.is_a_helper(file, placed)
                && !self.about.contains(&own.salvage.label(file, placed))
        };
        let compile = |code: Sources| own.with_code(own.salvage.with_code(code), tests);
        let Some(code) = rename::all(theirs, compile, OF_THE_STUDENT, is_in_the_way)? else {
            return Ok(None);
        };
        let mut salvage = own.salvage.with_code(rename::watch_traits(&code, is_in_the_way));
        let bodies = parts.add_to(&mut salvage)?;
        let build = own.with_code(salvage, tests)?;
        let is_there =
            |name: &String| build.salvage.code.rust().any(|(_, text)| text.contains(name));
        let calls_a_helper = rename::uses(&build).any(|(spot, _)| mirror::is_its_file(&spot.path));
        Ok((build.compiles && bodies.iter().all(is_there) && !calls_a_helper).then_some(build))
    }

    /// The paths of the model's functions and constants that tests name. The starter may lack one
    /// that the sheet asks for, and then the student's must keep its name.
    fn named_by_tests(&self, own: &Build, tests: &[TestCode]) -> HashSet<String> {
        let assignment = own.assignment();
        let observers = assignment.comparisons.iter().map(|comparison| &*comparison.observer);
        let files = tests.iter().flat_map(|code| code.files.rust()).map(|(_, text)| text);
        let words: HashSet<&str> = observers.chain(files).flat_map(source::words).collect();
        let mut paths = HashSet::new();
        for (_, text) in assignment.model.rust() {
            let outline = source::Outline::of(text);
            let named = outline.all().into_iter().filter(|placed| {
                placed.item.kind != ItemKind::Use && words.contains(&*placed.item.name)
            });
            paths.extend(named.map(|placed| placed.path()));
        }
        paths
    }
}
