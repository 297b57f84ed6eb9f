//! The source of each program of tests, and how it is put together with a solution.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::doctest_files;
use super::guard::{self, Guard};
use crate::assignment::{Assignment, Doctest, SALT, Target, TargetKind, UnitTests, relative};
use crate::common::sources::{Sources, folder_of};
use crate::source::{self, Item, ItemKind, Module, Outline, edit_in_place};

/// The tests of one target, or some doctests.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TestCode {
    /// A place in the package's targets.
    pub target: usize,
    /// The number that its cases know it by.
    pub program: usize,
    pub files: Sources,
    /// For doctests: the root file, and its edition.
    pub(super) root: Option<(String, String)>,
    /// For unit tests: where in a solution the files go.
    includes: Vec<Include>,
}

/// The unit tests of one module.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Include {
    /// The file to include, and then those that it includes in turn.
    files: Vec<String>,
    /// The model's file, and the inline modules within it.
    home: String,
    inline: Vec<String>,
    /// The path of that module in the crate, unless a macro hides it.
    module: Option<Vec<String>>,
    comes_first: bool,
}

type Edits = BTreeMap<String, Vec<(Range<usize>, String)>>;

impl TestCode {
    /// For each target that may have tests: its code with guarded imports, and as it was written.
    /// Unit tests go in files whose names have `salt` in them, so that no submission can name one.
    pub fn of(assignment: &Assignment, salt: &str) -> Vec<[Self; 2]> {
        let guard = Guard::new(assignment, &[]);
        let of_target = |(target, found): (usize, &Target)| {
            let mut forms = [(); 2].map(|()| Self { target, program: target, ..Self::default() });
            if found.kind == TargetKind::Tests {
                forms[0].files = assignment.test_code.map_rust(|_, text| guard.outside(text));
                forms[1].files = assignment.test_code.clone();
                return Some(forms);
            }
            for (number, tests) in assignment.unit_tests.iter().enumerate() {
                let module = tests
                    .homes
                    .iter()
                    .find(|(home, _)| *home == target)
                    .map(|(_, path)| path.clone());
                if module.is_some()
                    || (tests.homes.is_empty()
                        && folder_of(&tests.file).starts_with(folder_of(&found.path)))
                {
                    let model =
                        assignment.files.text(&tests.file).filter(|_| tests.modules.is_empty());
                    let guarded = |text: &str, depth| {
                        guard.inside(text, model.as_deref().unwrap_or_default(), depth)
                    };
                    forms[0].add(tests, module.clone(), number + 1, salt, &guarded);
                    forms[1].add(tests, module, number + 1, salt, &|text, _| text.to_string());
                }
            }
            (!forms[0].includes.is_empty()).then_some(forms)
        };
        let targets = assignment.package.targets.iter().enumerate();
        let is_the_courses = |(_, target): &(usize, &Target)| {
            target.is_tested && !assignment.is_of_students_tests(&target.path)
        };
        targets.filter(is_the_courses).filter_map(of_target).collect()
    }

    /// The same two forms of each program of these doctests.
    pub fn of_doctests(assignment: &Assignment, doctests: &[&Doctest]) -> Vec<[Self; 2]> {
        let texts: Vec<&str> = doctests.iter().map(|doctest| &*doctest.code).collect();
        let (guard, mut programs) = (Guard::new(assignment, &texts), BTreeMap::<_, Self>::new());
        for doctest in doctests {
            let Some(program) = doctest.program() else { continue };
            let code =
                programs.entry(program).or_insert_with(|| Self { program, ..Self::default() });
            let root = doctest_files::add(assignment, doctest, &mut code.files);
            code.root = Some((root, doctest.edition.clone()));
        }
        let forms = |plain: Self| {
            let files = plain.files.map_rust(|_, text| guard.outside(text));
            [Self { files, ..plain.clone() }, plain]
        };
        programs.into_values().map(forms).collect()
    }

    fn add(
        &mut self,
        tests: &UnitTests,
        module: Option<Vec<String>>,
        number: usize,
        salt: &str,
        form: &dyn Fn(&str, usize) -> String,
    ) {
        let first = format!("{}.{SALT}-{number}.rs", tests.file.trim_end_matches(".rs"));
        let inner = tests.inner.iter().map(|file| (&file.path, &file.text, file.depth));
        let mut files = Vec::new();
        for (path, text, depth) in [(&first, &tests.text, 0)].into_iter().chain(inner) {
            files.push(path.replace(SALT, salt));
            self.files.set(&path.replace(SALT, salt), form(&text.replace(SALT, salt), depth));
        }
        self.includes.push(Include {
            files,
            home: tests.file.clone(),
            inline: tests.modules.clone(),
            comes_first: tests.comes_first,
            module,
        });
    }

    /// The same without the modules whose tests are all in files that are `unused`.
    pub fn without(&self, unused: impl Fn(&[String]) -> bool) -> Option<Self> {
        let (gone, includes): (Vec<Include>, _) =
            self.includes.iter().cloned().partition(|include| unused(&include.files));
        let is_gone =
            |path: &str| gone.iter().any(|include| include.files.iter().any(|own| own == path));
        let files = self.files.iter().filter(|(path, _)| !is_gone(path)).collect();
        (!gone.is_empty()).then_some(Self { files, includes, ..self.clone() })
    }

    /// The files of `solution` that are compiled with these tests, and the tests. `None` if that
    /// would be unsafe.
    pub(super) fn beside(
        &self,
        assignment: &Assignment,
        solution: &Sources,
    ) -> Option<(Sources, Sources)> {
        if self.includes.is_empty() {
            // As in `#[path = "../src/game.rs"] mod game;`, which is how a program's modules are tested.
            let uses_files = self.files.iter().any(|(path, text)| {
                text.contains("src/")
                    || source::included_files(path, text)
                        .iter()
                        .any(|own| solution.get(own).is_some())
            });
            let beside = solution.iter().filter(|(path, _)| uses_files || !path.ends_with(".rs"));
            return Some((beside.collect(), self.files.clone()));
        }
        let texts: Vec<&str> = solution.rust().map(|(_, text)| text).collect();
        let mut renamed = guard::with_macros_renamed(assignment, &texts)?.into_iter();
        let mut code = solution.map_rust(|_, _| renamed.next().unwrap_or_default());

        let (root, mut tests) = (&assignment.package.targets[self.target].path, self.files.clone());
        for path in self.includes.iter().flat_map(|include| &include.module) {
            add_missing_modules(&mut code, root, path);
        }
        let (modules, mut edits) = (source::modules(&code, root), Edits::new());
        for include in &self.includes {
            let Some(module) = include.find(&modules, &code) else { continue };
            let text = code.get(&module.file).unwrap_or_default();
            let outline = Outline::of(text);
            let own = edits.entry(module.file.clone()).or_default();
            let first = &include.files[0];
            let (theirs, ours) =
                clashes(text, module.items(&outline), tests.get(first).unwrap_or_default());
            own.extend(theirs.into_iter().map(|range| (range, String::new())));
            tests.set(first, ours);
            let end = module.declaration(&outline).and_then(|item| item.body.clone());
            let end = end.map_or(text.len(), |body| body.end - 1);
            let first_item =
                module.items(&outline).iter().find(|item| !text[item.head..].starts_with("#!"));
            let end =
                first_item.filter(|_| include.comes_first).map_or(end, |item| item.whole.start);
            let seen = relative(
                &Path::new("/").join(folder_of(&module.file)),
                &Path::new("/").join(first),
            );
            own.push((
                end..end,
                format!("{}include!({seen:?});", if end == text.len() { "\n" } else { " " }),
            ));
        }
        for (path, edits) in edits {
            code.set(&path, edit_in_place(code.get(&path).unwrap_or_default(), edits));
        }
        Some((code, tests))
    }
}

impl Include {
    /// The solution's module that these tests belong in.
    fn find(&self, modules: &[Module], code: &Sources) -> Option<Module> {
        let Some(path) = &self.module else {
            let mut module = Module::of_file(&self.home, false);
            module.inline = self.inline.clone();
            return code.get(&self.home).map(|_| module);
        };
        // Under different `cfg`s, two files may be the same module.
        let alike = modules.iter().filter(|module| module.path == *path);
        alike.min_by_key(|module| module.file != self.home).cloned()
    }
}

/// Declares the modules on `path` that the solution does not. One with no file sees its parent's items.
fn add_missing_modules(code: &mut Sources, root: &str, path: &[String]) {
    let mut module = Module::of_file(root, true);
    for name in path {
        for is_declared_now in [false, true] {
            let text = code.get(&module.file).unwrap_or_default();
            let outline = Outline::of(text);
            let own = module
                .items(&outline)
                .iter()
                .filter(|item| item.kind == ItemKind::Module && item.name == *name);
            if let Some(child) = own.clone().find_map(|item| module.child(code, item)) {
                module = child;
                break;
            } else if is_declared_now {
                return;
            }
            let body = if module.file_of_child(code, name).is_some() {
                ";"
            } else {
                " { pub use super::*; }"
            };
            let end = module.declaration(&outline).and_then(|item| item.body.clone());
            let (end, gap) = end.map_or((text.len(), "\n"), |body| (body.end - 1, " "));
            let mut edits: Vec<_> = own.map(|item| (item.whole.clone(), String::new())).collect();
            edits.push((end..end, format!("{gap}pub mod {name}{body}")));
            code.set(&module.file, edit_in_place(text, edits));
        }
    }
}

/// Where a student's module and the course's `tests` define one name, one must go. The tests' own
/// items win, but a method of the student's type knows its fields, and so is the student's. Returns
/// the student's items that go, and the tests without those that go.
fn clashes(text: &str, items: &[Item], tests: &str) -> (Vec<Range<usize>>, String) {
    let outline = Outline::of(tests);
    let is_named_alike = |theirs: &Item, ours: &Item| match theirs.kind {
        ItemKind::Impl => false,
        ItemKind::Use | ItemKind::Other => {
            ours.kind == theirs.kind && ours.opening(tests) == theirs.opening(text)
        }
        kind => ours.kind == kind && ours.name == theirs.name,
    };
    let goes = |item: &&Item| {
        (item.kind == ItemKind::Module || source::is_for_tests(text, item))
            && outline.items.iter().any(|ours| is_named_alike(item, ours))
    };
    let is_theirs_too = |block: &Item, member: &Item| {
        let mut blocks =
            items.iter().filter(|own| own.kind == ItemKind::Impl && own.name == block.name);
        blocks.any(|own| {
            own.in_trait.is_none() && own.members.iter().any(|own| own.name == member.name)
        })
    };
    let methods = outline.leaves().filter(|(block, member)| {
        block.is_some_and(|block| block.in_trait.is_none() && is_theirs_too(block, member))
    });
    let is_the_same_impl = |ours: &&Item| {
        ours.in_trait.is_some()
            && items
                .iter()
                .any(|own| own.in_trait.is_some() && own.opening(text) == ours.opening(tests))
    };
    let methods =
        methods.map(|(_, member)| member).chain(outline.items.iter().filter(is_the_same_impl));
    let methods = methods.map(|item| (item.whole.clone(), String::new()));
    (
        items.iter().filter(goes).map(|item| item.whole.clone()).collect(),
        edit_in_place(tests, methods.collect()),
    )
}
