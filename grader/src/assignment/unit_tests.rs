//! The model's unit tests, cut out of its files so that they can be put into a submission's.

use serde::{Deserialize, Serialize};

use crate::common::sources::Sources;
use crate::source::{Item, ItemKind, Outline, edit_in_place, is_for_tests};

/// The items of one module that exist only for tests.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct UnitTests {
    /// The file, and the inline modules within it.
    pub file: String,
    pub modules: Vec<String>,
    /// Each item is on the line that it had in the file.
    pub text: String,
}

/// The unit tests of `code`, and the paths of the files that hold nothing else.
pub fn cut_out(code: &Sources, roots: &[&str]) -> (Vec<UnitTests>, Vec<String>) {
    let mut inliner = Inliner { code, roots, used: Vec::new() };
    let mut found: Vec<UnitTests> = Vec::new();
    for (file, text) in code.rust() {
        let mut end = 0;
        for placed in Outline::of(text).all() {
            let item = placed.item;
            if item.whole.start < end || !is_for_tests(text, item) {
                continue;
            }
            end = item.whole.end;
            let modules = placed.module_names();
            let own = match placed.parent {
                Some(block) => {
                    format!("{} {{ {} }}", block.opening(text), &text[item.whole.clone()])
                }
                None => inliner.inline(&inliner.folder_of_modules(file, &modules), text, item),
            };
            let is_its_module = |tests: &UnitTests| tests.file == file && tests.modules == modules;
            let place = found.iter().position(is_its_module).unwrap_or_else(|| {
                found.push(UnitTests { file: file.to_string(), modules, text: String::new() });
                found.len() - 1
            });
            let tests = &mut found[place].text;
            let lines = |text: &str| text.matches('\n').count();
            *tests += &"\n".repeat(lines(&text[..item.whole.start]).saturating_sub(lines(tests)));
            *tests += &own;
        }
    }
    found.retain(|tests| !inliner.used.contains(&tests.file));
    (found, inliner.used)
}

/// Turns `mod tests;` into `mod tests { ... }`.
struct Inliner<'a> {
    code: &'a Sources,
    /// The root files of the crates, whose modules lie beside them.
    roots: &'a [&'a str],
    used: Vec<String>,
}

impl Inliner<'_> {
    fn folder_of_modules(&self, file: &str, modules: &[String]) -> String {
        let owns_its_folder = self.roots.contains(&file) || file.ends_with("/mod.rs");
        let folder = match file.rsplit_once('/') {
            Some((folder, _)) if owns_its_folder => folder,
            _ => file.trim_end_matches(".rs"),
        };
        modules.iter().fold(folder.to_string(), |folder, module| format!("{folder}/{module}"))
    }

    fn inline(&mut self, folder: &str, text: &str, item: &Item) -> String {
        let whole = &text[item.whole.clone()];
        let folder = format!("{folder}/{}", item.name);
        let paths = [format!("{folder}.rs"), format!("{folder}/mod.rs")];
        let file = paths.into_iter().find_map(|path| Some((self.code.get(&path)?, path)));
        match file.filter(|_| item.kind == ItemKind::Module && item.body.is_none()) {
            None => whole.to_string(),
            Some((inner, path)) => {
                self.used.push(path);
                let modules = Outline::of(inner).items.into_iter();
                let edits = modules
                    .filter(|item| item.kind == ItemKind::Module && item.body.is_none())
                    .map(|item| (item.whole.clone(), self.inline(&folder, inner, &item)));
                let inner = edit_in_place(inner, edits.collect());
                format!("{} {{ {inner}\n}}", whole.trim_end_matches(';'))
            }
        }
    }
}
