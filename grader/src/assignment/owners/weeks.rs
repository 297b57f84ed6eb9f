//! One crate may hold every week of a course. This finds the code that this assignment does not
//! use, which may be another week's answer.

use std::collections::BTreeSet;

use super::modules::{Modules, Named};
use super::usage::Usage;
use crate::assignment::cargo_toml::{Manifest, Origin};
use crate::assignment::case::{CaseKind, TestCase};
use crate::assignment::folder::is_within;
use crate::assignment::loaded::Assignment;
use crate::assignment::package::{Local, Target, TargetKind};
use crate::assignment::{comparison, settings};
use crate::common::sources::{Sources, folder_of, join};
use crate::source::{self, ItemKind};

/// The assignment's crates, and those on this disk that they use.
pub struct Crates<'a> {
    pub modules: Modules<'a>,
    /// The top modules of those whose unused modules lose their bodies.
    answers: BTreeSet<usize>,
    /// The top modules of those that run as they are: build scripts, macros and comparisons.
    always_run: BTreeSet<usize>,
}

/// All are places among the definitions.
pub struct Weeks {
    pub marked: BTreeSet<usize>,
    /// What the student's files, the programs and the build need.
    pub needed: BTreeSet<usize>,
    /// What goes out without its body.
    pub unused: BTreeSet<usize>,
    /// What keeps its body only for a program's sake.
    pub for_programs: BTreeSet<usize>,
    /// The names of the programs that are another week's.
    pub other_programs: Vec<String>,
}

impl<'a> Crates<'a> {
    pub fn read(assignment: &Assignment, mut modules: Modules<'a>, code: &Sources) -> Self {
        let manifest = |local: &Local| assignment.manifest_in(local);
        let locals = &assignment.package.locals;
        let manifests: Vec<Manifest> = locals.iter().map(manifest).collect();
        let linked = linked(&manifests);
        let (mut answers, mut always_run) = (BTreeSet::new(), BTreeSet::new());
        for (local, manifest) in locals.iter().zip(&manifests) {
            let named = manifest.get("lib", "path").and_then(toml::Value::as_str);
            let library = join(&local.folder, named.unwrap_or("src/lib.rs"));
            let used = manifests.iter().flat_map(Manifest::dependencies);
            let names = used.filter(|used| Some(used.package()) == manifest.package_name());
            let names: Vec<String> =
                names.map(|used| used.name).chain(manifest.library_name()).collect();
            let may_be_an_answer = linked.contains(&local.folder) || assignment.is_another(local);
            for root in &local.roots {
                let top = modules.add_crate(root, if *root == library { &names } else { &[] });
                if manifest.is_proc_macro() && !local.folder.is_empty() {
                    always_run.extend(top);
                } else if may_be_an_answer {
                    answers.extend(top);
                }
            }
            always_run
                .extend(local.build_script.iter().flat_map(|root| modules.add_crate(root, &[])));
            for root in local.other_roots.iter().filter(|_| !local.is_outside()) {
                modules.add_crate(root, &[]);
            }
        }
        for (path, _) in code.iter().filter(|(path, _)| is_within(path, comparison::FOLDER)) {
            always_run.extend(modules.add_crate(path, &[]));
        }
        Self { modules, answers, always_run }
    }

    fn top_of(&self, target: &Target) -> Option<usize> {
        let mut all = self.modules.modules.iter();
        all.position(|module| module.parent.is_none() && module.file == target.path)
    }

    /// What a test is written in: its function, or else the macro calls where its name leads.
    pub fn definitions_of(&self, assignment: &Assignment, case: &TestCase) -> BTreeSet<usize> {
        let top = self.top_of(&assignment.package.targets[case.target]);
        let (Some(top), CaseKind::Test) = (top, &case.kind) else {
            return BTreeSet::new();
        };
        let path: Vec<&str> = ["self"].into_iter().chain(case.name.split("::")).collect();
        let starts =
            (1..=path.len()).rev().map(|length| self.modules.resolve(top, &path[..length]));
        let is_a_test = |named: &Named| {
            named.definition().is_none_or(|own| self.modules.definitions[own].is_for_tests)
        };
        let mut starts =
            starts.map(|found| found.into_iter().filter(is_a_test).collect::<Vec<_>>());
        let definitions = |named| match named {
            Named::Definition(index) => BTreeSet::from([index]),
            Named::Module(module) => self
                .modules
                .select(|own, _| own.module == module && own.item.kind == ItemKind::Other),
        };
        let found = starts.find(|found| !found.is_empty()).into_iter().flatten();
        let found: BTreeSet<usize> = found.flat_map(definitions).collect();
        match found.is_empty() {
            true => self.modules.select(|own, module| own.is_for_tests && module.file == case.file),
            false => found,
        }
    }
}

impl Assignment {
    /// Its manifest, with what it inherits.
    fn manifest_in(&self, local: &Local) -> Manifest {
        let read = |folder: &str| {
            let path = self.tree.path(&join(folder, "Cargo.toml"));
            let table = self.tree.files.text(&path).and_then(|text| text.parse().ok());
            Manifest { folder: folder_of(&path).to_string(), table: table.unwrap_or_default() }
        };
        let mut manifest = read(&local.folder);
        manifest.inherit(&read(&local.workspace));
        Manifest { folder: local.folder.clone(), ..manifest }
    }

    /// Whether a crate that this one uses is an assignment itself.
    pub fn is_another(&self, local: &Local) -> bool {
        !local.folder.is_empty()
            && self.folder.join(&local.folder).join(settings::FILE_NAME).exists()
    }
}

/// The folders of the crate, and of those that its library and programs have by a path.
fn linked(manifests: &[Manifest]) -> BTreeSet<String> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![&manifests[0]]);
    while let Some(manifest) = pending.pop() {
        if found.insert(manifest.folder.clone()) {
            let mut used = manifest.dependencies();
            used.retain(|used| !used.is_for_tests() && matches!(used.origin(), Origin::Path(_)));
            let is_used = |other: &&Manifest| {
                used.iter().any(|used| Some(used.package()) == other.package_name())
            };
            pending.extend(manifests.iter().filter(is_used));
        }
    }
    found
}

impl Weeks {
    /// `is_given` says whether `give` names a file.
    pub fn tell_apart<'c>(
        assignment: &Assignment,
        crates: &Crates,
        usage: &Usage,
        marked: impl Iterator<Item = &'c TestCase> + Clone,
        is_given: &dyn Fn(&str) -> bool,
    ) -> Self {
        let modules = &crates.modules;
        let with_io = marked.clone().filter(|case| case.io().is_some());
        let with_io: Vec<&Target> =
            with_io.map(|case| &assignment.package.targets[case.target]).collect();
        let mut marked: BTreeSet<usize> =
            marked.flat_map(|case| crates.definitions_of(assignment, case)).collect();
        marked.extend(modules.select(|_, module| assignment.is_of_students_tests(module.file)));
        let is_the_students = |file: &str| assignment.model.get(file).is_some();
        let own = modules.select(|own, module| {
            let is_passed_on = own.item.kind == ItemKind::Use && own.item.is_visible(own.text);
            let is_a_start =
                is_the_students(module.file) || crates.always_run.contains(&module.root);
            let is_named = is_given(module.file) && crates.answers.contains(&module.root);
            (is_a_start || is_named) && !own.is_for_tests && !is_passed_on
        });
        let without_programs = usage.reached(&own | &marked);
        let unmarked = &modules.select(|own, _| own.is_a_test()) - &marked;
        let tested_elsewhere = &usage.reached(unmarked.clone()) - &without_programs;
        let [tests, other_tests] = [&marked, &unmarked].map(|tests| {
            let reached = usage.reached(tests.clone());
            let reached = reached.iter().map(|&place| &modules.definitions[place]);
            reached.filter(|own| own.is_for_tests).map(|own| own.whole()).collect::<String>()
        });

        let (mut starts, mut other_programs) = (own, Vec::new());
        let programs =
            assignment.package.targets.iter().filter(|own| own.kind == TargetKind::Program);
        for program in programs.clone() {
            let top = crates.top_of(program);
            let main = modules.select(|own, _| Some(own.module) == top && !own.is_for_tests);
            let used = usage.reached(main.clone());
            let is_an_exercise = |other: &Target| {
                let folder = folder_of(&other.path);
                is_the_students(&other.path)
                    && folder.ends_with("bin")
                    && folder == folder_of(&program.path)
            };
            let is_another_weeks =
                !used.iter().any(|&place| is_the_students(modules.file_of(place)))
                    && !starts_program(&tests, &program.name)
                    && !with_io.contains(&program)
                    && (programs.clone().any(is_an_exercise)
                        || starts_program(&other_tests, &program.name)
                        || !used.is_disjoint(&tested_elsewhere));
            if is_another_weeks && !is_given(&program.path) {
                other_programs.push(program.name.clone());
            } else {
                starts.extend(main);
            }
        }

        let homes = |used: &BTreeSet<usize>| -> BTreeSet<usize> {
            let used = used.iter().map(|&place| &modules.definitions[place]);
            used.filter(|own| !own.is_for_tests).map(|own| own.module).collect()
        };
        let (used, reached) =
            (homes(&usage.surely_reached(&starts | &marked)), usage.reached(&starts | &marked));
        // One file may be a module of several crates.
        let place = |module: usize| {
            let own = &modules.modules[module];
            let inline = own.declaration.as_ref().filter(|item| item.body.is_some());
            (own.file, inline.map(|item| item.head))
        };
        let used: BTreeSet<_> = used.into_iter().map(place).collect();
        let unused = modules.select(|own, module| {
            crates.answers.contains(&module.root)
                && !own.is_for_tests
                && !used.contains(&place(own.module))
                && !is_the_students(module.file)
                && !is_given(module.file)
        });
        let unused = &unused - &reached;
        // A module with no function has no body to lose.
        let has_a_body = |place: &&usize| {
            !source::written_functions(modules.definitions[**place].whole()).is_empty()
        };
        let emptied = homes(&unused.iter().filter(has_a_body).copied().collect());
        let before = homes(&without_programs);
        let is_of_a_library =
            |top: usize| programs.clone().all(|program| crates.top_of(program) != Some(top));
        Self {
            unused: &unused & &modules.select(|own, _| emptied.contains(&own.module)),
            for_programs: &(&reached & &tested_elsewhere)
                & &modules.select(|own, module| {
                    !before.contains(&own.module) && is_of_a_library(module.root)
                }),
            needed: usage.reached(starts),
            marked,
            other_programs,
        }
    }
}

/// Whether the code of some tests seems to start the program of this name.
pub fn starts_program(tests: &str, name: &str) -> bool {
    ["\"", "/", "_EXE_"].iter().any(|before| tests.contains(&format!("{before}{name}\"")))
}
