//! The model's unit tests, cut out of its files so that they can be put into a submission's.

use std::path::Path;

use super::folder::relative;
use super::package::{Target, TargetKind};
use crate::common::sources::{Sources, folder_of};
use crate::source::{self, Item, ItemKind, Module, Outline, edit_in_place};

/// Stands in the names of the files of tests until marking puts there what nobody can guess.
pub const SALT: &str = "GRADER_SALT";

/// The items of one module that exist only for tests.
#[derive(Debug, Clone, Default)]
pub struct UnitTests {
    /// The file, and the inline modules within it.
    pub file: String,
    pub modules: Vec<String>,
    /// Each target that has the module, by its place, with the module's path there. Empty if only a
    /// macro declares it, or if it is another crate's.
    pub homes: Vec<(usize, Vec<String>)>,
    /// Whether these are macros for the modules below them, and so go at the top and not the end.
    pub comes_first: bool,
    /// Each item is on the line that it had in the file.
    pub text: String,
    /// The files of the modules among those items, which the items include.
    pub inner: Vec<TestFile>,
}

/// A file that holds only tests.
#[derive(Debug, Clone)]
pub struct TestFile {
    /// Beside the model's, so that the paths in it still hold.
    pub path: String,
    pub text: String,
    /// How many modules of tests it lies in.
    pub depth: usize,
}

impl UnitTests {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        [&*self.text].into_iter().chain(self.inner.iter().map(|file| &*file.text))
    }
}

/// The unit tests of `code`, and the paths of the files that hold nothing else. A file that is
/// `listed` in `submit` is never one of those.
pub fn cut_out(
    code: &Sources,
    targets: &[Target],
    listed: &[String],
) -> (Vec<UnitTests>, Vec<String>) {
    let crates = targets.iter().enumerate().filter(|(_, target)| target.kind != TargetKind::Tests);
    let modules: Vec<(usize, Module)> = crates
        .flat_map(|(place, target)| {
            source::modules(code, &target.path).into_iter().map(move |module| (place, module))
        })
        .collect();
    let mut cutter = Cutter { code, listed, used: Vec::new() };
    let mut found = Vec::new();
    for (file, text) in
        code.rust().filter(|(_, text)| text.contains("test") || text.contains("mod "))
    {
        let known =
            modules.iter().find(|(_, module)| module.file == file && module.inline.is_empty());
        let is_a_root = file.ends_with("/lib.rs") || file.ends_with("/main.rs");
        let whole =
            known.map_or_else(|| Module::of_file(file, is_a_root), |(_, module)| module.clone());
        cutter.cut(&whole, text, &Outline::of(text).items, &mut found);
    }
    found.retain(|tests: &UnitTests| !cutter.used.contains(&tests.file));
    for tests in &mut found {
        let own = modules
            .iter()
            .filter(|(_, module)| module.file == tests.file && module.inline == tests.modules);
        tests.homes = own.map(|(place, module)| (*place, module.path.clone())).collect();
    }
    (found, cutter.used)
}

struct Cutter<'a> {
    code: &'a Sources,
    listed: &'a [String],
    /// The files that hold only tests.
    used: Vec<String>,
}

impl Cutter<'_> {
    /// Adds to `found` the tests among `items`, which are those of `module`, and in its inline modules.
    fn cut(&mut self, module: &Module, text: &str, items: &[Item], found: &mut Vec<UnitTests>) {
        let (file, modules) = (module.file.clone(), module.inline.clone());
        let mut tests = UnitTests { file, modules, ..UnitTests::default() };
        let mut macros = UnitTests { comes_first: true, ..tests.clone() };
        let add = |tests: &mut UnitTests, start: usize, item: String| {
            let lines = |text: &str| text.matches('\n').count();
            tests.text += &"\n".repeat(lines(&text[..start]).saturating_sub(lines(&tests.text)));
            tests.text += &item;
        };
        for item in items {
            let child =
                (item.kind == ItemKind::Module).then(|| module.child(self.code, item)).flatten();
            if self.is_for_tests(text, item, child.as_ref()) {
                let has_macros = item.kind == ItemKind::Macro
                    || text[item.whole.start..item.head].contains("macro_use");
                let is_below = |other: &Item| {
                    other.kind == ItemKind::Module
                        && other.head > item.head
                        && !source::is_for_tests(text, other)
                };
                let tests =
                    if has_macros && items.iter().any(is_below) { &mut macros } else { &mut tests };
                let own = self.with_files_included(module, text, item, 0, &mut tests.inner);
                add(tests, item.whole.start, own);
            } else if let Some(child) = child.filter(|_| item.has_members()) {
                self.cut(&child, text, &item.members, found);
            } else {
                for member in
                    item.members.iter().filter(|member| source::is_for_tests(text, member))
                {
                    let own =
                        format!("{} {{ {} }}", item.opening(text), &text[member.whole.clone()]);
                    add(&mut tests, member.whole.start, own);
                }
            }
        }
        found.extend([macros, tests].into_iter().filter(|tests| !tests.text.is_empty()));
    }

    fn is_for_tests(&self, text: &str, item: &Item, module: Option<&Module>) -> bool {
        match module.filter(|_| !item.has_members()) {
            Some(module) if self.listed.contains(&module.file) => false,
            Some(module) if source::holds_only_tests(self.code, module) => true,
            Some(module) => source::is_for_tests(text, item) && !self.is_an_exercise(module),
            None => source::is_for_tests(text, item),
        }
    }

    /// Some courses compile their exercises only with tests. Such a file has functions of its own,
    /// and keeps its tests apart from them.
    fn is_an_exercise(&self, module: &Module) -> bool {
        let text = self.code.get(&module.file).unwrap_or_default();
        let (tests, others): (Vec<Item>, Vec<Item>) = Outline::of(text)
            .items
            .into_iter()
            .partition(|item| source::has_a_test(&text[item.whole.clone()]));
        !tests.is_empty()
            && tests
                .iter()
                .all(|item| item.kind == ItemKind::Module && item.name.starts_with("test"))
            && others.iter().any(|item| matches!(item.kind, ItemKind::Function | ItemKind::Impl))
    }

    /// The text of `item`, in which each `mod name;` includes a file of `inner` instead.
    fn with_files_included(
        &mut self,
        module: &Module,
        text: &str,
        item: &Item,
        depth: usize,
        inner: &mut Vec<TestFile>,
    ) -> String {
        let whole = &text[item.whole.clone()];
        let Some(child) = module.child(self.code, item).filter(|_| item.kind == ItemKind::Module)
        else {
            return whole.to_string();
        };
        if item.has_members() {
            let edits = self.edits(&child, text, &item.members, depth + 1, inner).into_iter();
            let within = |(range, new): (std::ops::Range<usize>, _)| {
                (range.start - item.whole.start..range.end - item.whole.start, new)
            };
            return edit_in_place(whole, edits.map(within).collect());
        }
        let own = self.code.get(&child.file).unwrap_or_default();
        if child.path.len() > MOST_LEVELS {
            return whole.to_string();
        }
        self.used.push(child.file.clone());
        // What is included can have no inner attributes or comments, so the former move to the module.
        let (mut edits, mut attributes) =
            (self.edits(&child, own, &Outline::of(own).items, depth + 1, inner), String::new());
        for attribute in source::inner_attributes(own) {
            attributes += &source::one_line(&own[attribute.range.clone()]);
            edits.push((attribute.range, String::new()));
        }
        let comments = source::tokens(own)
            .into_iter()
            .filter(|token| token.text.starts_with("//!") || token.text.starts_with("/*!"));
        edits.extend(comments.map(|token| (token.start..token.end(), String::new())));
        let path = format!("{}.{SALT}-0.rs", child.file.trim_end_matches(".rs"));
        let seen =
            relative(&Path::new("/").join(folder_of(&module.file)), &Path::new("/").join(&path));
        inner.push(TestFile { path, text: edit_in_place(own, edits), depth: depth + 1 });
        format!("{} {{ {attributes} include!({seen:?}); }}", whole.trim_end_matches(';'))
    }

    fn edits(
        &mut self,
        module: &Module,
        text: &str,
        items: &[Item],
        depth: usize,
        inner: &mut Vec<TestFile>,
    ) -> Vec<(std::ops::Range<usize>, String)> {
        let modules = items.iter().filter(|item| item.kind == ItemKind::Module);
        // `edit_in_place` puts back the line ends of what it replaces, so only the `;` is replaced.
        let mut edits = Vec::new();
        for item in modules {
            match module.child(self.code, item).filter(|_| item.has_members()) {
                Some(child) => {
                    edits.extend(self.edits(&child, text, &item.members, depth + 1, inner))
                }
                None => {
                    let new = self.with_files_included(module, text, item, depth, inner);
                    let last = item.whole.end - 1;
                    edits.push((last..item.whole.end, new[last - item.whole.start..].to_string()));
                }
            }
        }
        edits
    }
}

/// A file of tests that declares itself would otherwise never end.
const MOST_LEVELS: usize = 32;
