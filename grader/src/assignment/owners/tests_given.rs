//! Which tests students get: all that are neither hidden nor another week's.

use std::collections::{BTreeMap, BTreeSet};

use super::modules::Modules;
use super::usage::Usage;
use super::weeks::{Weeks, starts_program};
use crate::assignment::folder::is_within;
use crate::assignment::loaded::Assignment;
use crate::source::Item;

/// The sets are of places among the definitions.
pub struct TestsGiven {
    pub given: BTreeSet<usize>,
    pub hidden: BTreeSet<usize>,
    pub of_other_weeks: BTreeSet<usize>,
    /// All that the given ones need.
    pub needed: BTreeSet<usize>,
    /// The files that stay behind with the rest, and the items that are cut out of other files.
    pub files_left: BTreeSet<String>,
    pub items_left: BTreeMap<String, Vec<Item>>,
}

impl TestsGiven {
    pub fn choose(
        assignment: &Assignment,
        modules: &Modules,
        usage: &Usage,
        weeks: &Weeks,
        is_given: &dyn Fn(&str) -> bool,
    ) -> Self {
        let is_in_a_hidden_file = |module: usize| {
            modules
                .ancestors(Some(module))
                .any(|outer| assignment.is_hidden(modules.modules[outer].file))
        };
        // `hidden` cannot name a file that has code in it, so it stands for the tests in all of those.
        let is_beside_code = |module: usize| {
            let file = modules.modules[module].file;
            let mut around = modules.ancestors(Some(module)).map(|outer| &modules.modules[outer]);
            around.any(|outer| outer.file == file && !outer.is_for_tests)
        };
        let hidden = modules.select(|own, module| {
            let is_implied = !assignment.settings.hidden.is_empty() && !is_given(module.file);
            own.is_a_test()
                && (is_in_a_hidden_file(own.module) || (is_implied && is_beside_code(own.module)))
        });
        let open = &modules.select(|own, _| own.is_a_test()) - &hidden;
        let is_another_weeks = |place: &usize| {
            let (file, whole) = (modules.file_of(*place), modules.definitions[*place].whole());
            !weeks.marked.contains(place)
                && !is_given(file)
                && (is_within(file, "..")
                    || usage.is_broken(*place)
                    || weeks.other_programs.iter().any(|name| starts_program(whole, name))
                    || !usage.reached([*place]).is_disjoint(&weeks.unused))
        };
        let (of_other_weeks, given): (BTreeSet<usize>, BTreeSet<usize>) =
            open.into_iter().partition(is_another_weeks);
        let needed = usage.reached(given.clone());
        let (files_left, items_left) = Default::default();
        let mut tests = Self { given, hidden, of_other_weeks, needed, files_left, items_left };
        tests.leave_the_rest(modules, usage, &is_in_a_hidden_file, is_given);
        tests
    }

    fn leave_the_rest(
        &mut self,
        modules: &Modules,
        usage: &Usage,
        is_hidden: &dyn Fn(usize) -> bool,
        is_given: &dyn Fn(&str) -> bool,
    ) {
        let left = &self.hidden | &self.of_other_weeks;
        let only_for_those = &usage.reached(left.clone()) - &self.needed;
        let root_of = |index: &usize| modules.modules[modules.definitions[*index].module].root;
        let tested_crates: BTreeSet<usize> = self.given.iter().map(root_of).collect();
        // What only helps tests stays behind with them.
        let is_spare = |root: usize, inside: &BTreeSet<usize>| {
            inside.is_disjoint(&self.needed)
                && (!tested_crates.contains(&root) || !inside.is_disjoint(&only_for_those))
        };

        let mut stays_behind: Vec<bool> = Vec::new();
        let (mut cut, mut kept) = (Vec::new(), BTreeSet::new());
        for (index, module) in modules.modules.iter().enumerate() {
            let is_unwanted = || {
                let inside = modules.select(|own, _| {
                    modules.ancestors(Some(own.module)).any(|outer| outer == index)
                });
                let is_a_file_of_tests = modules.modules[module.root].is_for_tests;
                is_spare(module.root, &inside)
                    && (!is_a_file_of_tests || !inside.is_disjoint(&left))
            };
            let is_left = is_hidden(index)
                || module.parent.is_some_and(|parent| stays_behind[parent])
                || (module.is_for_tests && !is_given(module.file) && is_unwanted());
            stays_behind.push(is_left);
            let declaration = module.parent.zip(module.declaration.as_ref());
            let declaration = declaration.filter(|(parent, _)| !stays_behind[*parent]);
            cut.extend(
                declaration.map(|(parent, item)| (modules.modules[parent].file, item, is_left)),
            );
        }
        for (index, own) in
            modules.definitions.iter().enumerate().filter(|(_, own)| !stays_behind[own.module])
        {
            let module = &modules.modules[own.module];
            let is_a_helper = own.is_for_tests && !module.is_for_tests && !own.is_a_test();
            let is_left =
                left.contains(&index) || (is_a_helper && is_spare(module.root, &[index].into()));
            cut.push((module.file, &own.item, is_left));
        }

        // A file that several crates share keeps what any of them does.
        kept.extend(
            cut.iter().filter(|(.., is_left)| !is_left).map(|(file, item, _)| (*file, item.head)),
        );
        for (file, item, _) in
            cut.into_iter().filter(|(file, item, _)| !kept.contains(&(*file, item.head)))
        {
            self.items_left.entry(file.to_string()).or_default().push(item.clone());
        }
        let files = |is_left: bool| -> BTreeSet<String> {
            let all = modules.modules.iter().zip(&stays_behind);
            all.filter(|(_, own)| **own == is_left)
                .map(|(module, _)| module.file.to_string())
                .collect()
        };
        self.files_left = &files(true) - &files(false);
    }
}
