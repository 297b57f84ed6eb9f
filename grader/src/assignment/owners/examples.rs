//! A course often keeps a solution among its examples and benchmarks, and in other words than the model's.

use std::collections::BTreeSet;

use super::modules::Modules;
use crate::assignment::loaded::Assignment;
use crate::common::sources::Sources;
use crate::source::{self, Outline};

/// The files of each example that does not use the library, or has its own version of a function
/// that students write. `is_given` says whether `give` names a file.
pub fn may_be_answers(
    assignment: &Assignment,
    modules: &Modules,
    code: &Sources,
    is_given: &dyn Fn(&str) -> bool,
) -> BTreeSet<String> {
    let functions = |text: &str| -> Vec<String> {
        Outline::of(text).functions().map(|placed| placed.path()).collect()
    };
    let asked_for = assignment.interface.starter.rust().flat_map(|(_, text)| functions(text));
    let asked_for: BTreeSet<String> = asked_for.filter(|path| path != "main").collect();
    let library = assignment.package.library().map(|library| library.crate_name());
    let is_of_the_crate = |path: &str| {
        [&assignment.model, &assignment.given_code, &assignment.test_code]
            .iter()
            .any(|files| files.get(path).is_some())
    };
    let own = assignment.package.locals.iter().filter(|local| local.folder.is_empty());
    let examples = own.flat_map(|local| &local.other_roots);
    let (mut answers, mut others) = (BTreeSet::new(), BTreeSet::new());
    for root in examples.filter(|root| !is_of_the_crate(root)) {
        let inside = modules.modules.iter().filter(|own| modules.modules[own.root].file == root);
        let files: Vec<&str> = inside.map(|own| own.file).collect();
        let mut texts = files.iter().filter_map(|path| code.get(path));
        let uses_the_crate = files.iter().any(|path| assignment.model.get(path).is_some())
            || texts.any(|text| source::words(text).any(|word| library.as_deref() == Some(word)));
        let files = files.into_iter().filter(|path| !is_of_the_crate(path));
        let mut written = files.clone().filter_map(|path| code.get(path)).flat_map(functions);
        let is_one = !uses_the_crate || written.any(|path| asked_for.contains(&path));
        if is_one && !is_given(root) { &mut answers } else { &mut others }
            .extend(files.map(String::from));
    }
    &answers - &others
}
