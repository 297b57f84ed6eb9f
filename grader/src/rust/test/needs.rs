//! Which of the student's functions a test may need, besides those that it is about. This goes by
//! names alone, so it finds too many rather than too few.

use std::collections::HashSet;

use super::suite::Suite;
use crate::assignment::{Function, MarkedTest};
use crate::rust::build::Build;
use crate::source::{self, Outline, Placed};

/// Labels of functions that students write. None is one that the test is about.
pub struct Needs {
    /// Those that the test names, or that the student's code calls on the way.
    pub named: Vec<String>,
    /// Those that only the stand-ins call.
    pub of_stand_ins: Vec<String>,
    /// The other functions of traits, which an operator or the standard library may call.
    pub of_traits: Vec<String>,
}

impl Needs {
    pub fn of(suite: &Suite, build: &Build, test: &MarkedTest, stand_ins: &[String]) -> Self {
        let assignment = suite.compiler.assignment;
        let (salvage, interface) = (&build.salvage, &assignment.interface);
        let words = words_of(suite, test);
        let mut roots = test.about.clone();
        for (file, text) in salvage.code.rust() {
            let outline = Outline::of(text);
            let called = outline.functions().filter(|placed| words.contains(&*placed.item.name));
            roots.extend(called.map(|placed| salvage.label(file, &placed)));
        }
        let theirs = |file: &str, placed: &Placed| salvage.label(file, placed);
        let ours = |file: &str, placed: &Placed| interface.label_at(placed.full_path(file));
        let by_theirs = source::named_by(&salvage.code, theirs, &roots, |_| false);
        let by_ours = source::named_by(&assignment.model, ours, stand_ins, |_| false);

        let mut needs = Self { named: Vec::new(), of_stand_ins: Vec::new(), of_traits: Vec::new() };
        for function in &assignment.interface.functions {
            let Function { name, in_trait, .. } = function;
            let path = function.label.clone();
            match () {
                _ if test.about.contains(&path) => {}
                _ if words.contains(&**name) || by_theirs.contains(&path) => needs.named.push(path),
                _ if by_ours.contains(&path) => needs.of_stand_ins.push(path),
                _ if in_trait.is_some() => needs.of_traits.push(path),
                _ => {}
            }
        }
        needs
    }
}

/// Every name in the code of the test. One that starts a program runs its `main`.
pub fn words_of<'a>(suite: &'a Suite, test: &MarkedTest) -> HashSet<&'a str> {
    let (comparisons, prepared) = (&suite.compiler.assignment.comparisons, suite.prepared);
    let observers = test.input_sets.iter().map(|set| &*comparisons[set.comparison].observer);
    let has_a_case =
        |number| test.cases.iter().any(|&case| prepared.cases[case].program() == Some(number));
    let programs = prepared.tests.iter().filter(|code| has_a_case(code.program));
    let files = programs.flat_map(|code| code.files.rust()).map(|(_, text)| text);
    let starts_programs =
        !test.cases.is_empty() && suite.compiler.assignment.tests_start_programs();
    observers
        .chain(files)
        .flat_map(source::words)
        .chain(starts_programs.then_some("main"))
        .collect()
}
