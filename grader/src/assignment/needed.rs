//! What the rest of a crate needs of one file, which its starter must therefore keep.

use std::collections::HashSet;

use super::folder::is_within;
use crate::common::sources::{Sources, folder_of};
use crate::source::{self, Item, ItemKind, Outline, Placed, TokenKind};

#[derive(Default)]
pub struct Needed {
    /// Names that stand by themselves or after `::`, and names that follow `.` or `::`.
    free: HashSet<String>,
    members: HashSet<String>,
    /// The macros that must expand for the crate to build: as items, and anywhere else.
    item_macros: HashSet<String>,
    other_macros: HashSet<String>,
    /// Whether `include!` reads the file, which then cannot have attributes of its own.
    pub is_included: bool,
}

impl Needed {
    /// Private items can be named by a file's own tests, and by the modules inside it. In a file
    /// that `is_emptied`, the bodies of functions do not count.
    pub fn of(path: &str, code: &Sources, is_emptied: impl Fn(&str) -> bool) -> Self {
        let text = code.get(path).unwrap_or_default();
        let is_a_top = ["lib.rs", "main.rs", "mod.rs"].contains(&file_name(path));
        let folder = if is_a_top { folder_of(path) } else { path.trim_end_matches(".rs") };
        let elsewhere = source::included_files(path, text);
        let mut needed = Self::default();
        needed.add_names(&tests_of(text));
        for (other, other_text) in code.rust().filter(|(other, _)| *other != path) {
            let kept = || match is_emptied(other) {
                true => less_bodies(&source::without_tests(other_text)),
                false => source::without_tests(other_text),
            };
            if is_within(other, folder) || elsewhere.iter().any(|own| own == other) {
                needed.add_names(&(kept() + &tests_of(other_text)));
            }
            if text.contains("proc_macro") && other.split('/').any(|folder| folder == "src") {
                needed.add_macros(&kept());
            }
            needed.is_included |= other_text.contains("include!")
                && !other_text.contains("#[path")
                && source::included_files(other, other_text).iter().any(|own| own == path);
        }
        needed
    }

    fn add_names(&mut self, text: &str) {
        let tokens = source::code(text);
        let at = |index: usize| tokens.get(index).map_or("", |token| token.text);
        let is_defined = |index: &usize| {
            let before = at(index.wrapping_sub(1));
            matches!(before, "fn" | "let" | "const" | "struct" | "enum" | "for" | "mod")
        };
        let own: HashSet<&str> = (0..tokens.len()).filter(is_defined).map(at).collect();
        for index in (0..tokens.len()).filter(|&index| tokens[index].kind == TokenKind::Word) {
            let (name, [first, second]) =
                (at(index), [2, 1].map(|back| at(index.wrapping_sub(back))));
            let (is_qualified, is_a_member) =
                ([first, second] == [":"; 2], second == "." && first != ".");
            if is_qualified || (is_a_member && matches!(at(index + 1), "(" | ":")) {
                self.members.insert(name.to_string());
            }
            // `let sum = sum(1, 2)` calls another `sum`.
            let is_called = at(index + 1) == "(" && !is_defined(&index);
            if is_qualified || (!is_a_member && (is_called || !own.contains(name))) {
                self.free.insert(name.to_string());
            }
        }
    }

    fn add_macros(&mut self, text: &str) {
        let outline = Outline::of(text);
        for Placed { item, .. } in outline.all() {
            let called =
                |pair: &[source::Token]| (pair[1].text == "!").then(|| pair[0].text.into());
            let tokens = source::code(&text[item.head..item.whole.end]);
            let mut calls = tokens.windows(2).filter_map(called);
            if item.kind == ItemKind::Other {
                self.item_macros.extend(calls.next());
            } else if !item.has_members() {
                self.other_macros.extend(calls);
            }
            let attributes = source::words(&text[item.whole.start..item.head]);
            self.item_macros.extend(attributes.map(String::from));
        }
    }

    pub fn names(&self, name: &str) -> bool {
        self.free.contains(name)
    }

    pub fn calls(&self, function: &Placed) -> bool {
        let names = if function.parent.is_some() { &self.members } else { &self.free };
        names.contains(&function.item.name)
    }

    /// If `function` is a procedural macro that the starter uses, a body that lets that build.
    pub fn expansion(&self, text: &str, function: &Item) -> Option<String> {
        let attributes: Vec<&str> =
            source::words(&text[function.whole.start..function.head]).collect();
        let kind = attributes.iter().position(|word| word.starts_with("proc_macro"))?;
        let is_a_derive = attributes[kind] == "proc_macro_derive";
        let name = if is_a_derive { attributes.get(kind + 1)? } else { &*function.name };
        if !self.item_macros.contains(name) {
            return self.other_macros.contains(name).then(|| "\"todo!()\".parse().unwrap()".into());
        } else if attributes[kind] != "proc_macro_attribute" {
            return Some("Default::default()".into());
        }
        // The item that the attribute stands on, which is the second parameter.
        let opening = function.opening(text);
        let second = opening.split(',').nth(1)?;
        source::words(second).find(|word| *word != "mut").map(String::from)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The items of a file that exist only for tests.
fn tests_of(text: &str) -> String {
    let outline = Outline::of(text);
    let tests = outline.all().into_iter().filter(|placed| source::is_for_tests(text, placed.item));
    tests.map(|placed| format!("\n{}", &text[placed.item.whole.clone()])).collect()
}

fn less_bodies(text: &str) -> String {
    let functions = source::written_functions(text).into_iter();
    source::edit_in_place(text, functions.map(|function| (function.body, "{}".into())).collect())
}
