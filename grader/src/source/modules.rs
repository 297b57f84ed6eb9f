//! Which files a crate is made of: its modules, and what they include.

use super::attributes::outer_attributes;
use super::outline::{Item, ItemKind, Outline};
use super::tokens::{TokenKind, code};
use crate::common::sources::{Sources, folder_of, join};

/// Files that name each other in a circle, or many times over, would otherwise never end.
const MOST_MODULES: usize = 1000;

/// One module of a crate.
#[derive(Debug, Clone)]
pub struct Module {
    /// The names from the crate's root to it.
    pub path: Vec<String>,
    pub file: String,
    /// The inline modules of `file` that lead to it. Empty if it is the whole file.
    pub inline: Vec<String>,
    /// Where the files of its own modules are.
    pub folder: String,
}

impl Module {
    /// The module that is the whole of `file`, whatever declares it.
    pub fn of_file(file: &str, is_a_root: bool) -> Self {
        let owns_its_folder = is_a_root || file.ends_with("/mod.rs");
        let folder = if owns_its_folder { folder_of(file) } else { file.trim_end_matches(".rs") };
        Self { path: Vec::new(), file: file.into(), inline: Vec::new(), folder: folder.into() }
    }

    /// The module that `item` declares in this one, if its file is among `files`.
    pub fn child(&self, files: &Sources, item: &Item) -> Option<Self> {
        let (text, name) = (files.get(&self.file)?, item.name.trim_start_matches("r#"));
        let attributes = outer_attributes(text, item);
        let named = attributes.iter().find(|attribute| attribute.name() == "path");
        let named = named.and_then(|attribute| string(attribute.tokens.last()?.text));
        let path = [&self.path[..], std::slice::from_ref(&item.name)].concat();
        if item.has_members() {
            let inline = [&self.inline[..], std::slice::from_ref(&item.name)].concat();
            let folder = join(&self.folder, named.as_deref().unwrap_or(name));
            return Some(Self { path, file: self.file.clone(), inline, folder });
        }
        let found = match named {
            Some(named) if self.inline.is_empty() => {
                Self::of_file(&join(folder_of(&self.file), &named), true)
            }
            Some(named) => Self::of_file(&join(&self.folder, &named), true),
            None => Self::of_file(&self.file_of_child(files, name)?, false),
        };
        files.get(&found.file).map(|_| Self { path, ..found })
    }

    /// The file that a plain `mod name;` would mean here.
    pub fn file_of_child(&self, files: &Sources, name: &str) -> Option<String> {
        let usual = [format!("{name}.rs"), format!("{name}/mod.rs")];
        usual
            .into_iter()
            .map(|file| join(&self.folder, &file))
            .find(|file| files.get(file).is_some())
    }

    /// Its items, out of the outline of its file.
    pub fn items<'o>(&self, outline: &'o Outline) -> &'o [Item] {
        self.declaration(outline).map_or(&outline.items, |module| &module.members)
    }

    /// Where it is written, if it is inline.
    pub fn declaration<'o>(&self, outline: &'o Outline) -> Option<&'o Item> {
        let (mut items, mut found) = (&outline.items, None);
        for name in &self.inline {
            let is_it = |item: &&Item| {
                item.kind == ItemKind::Module && item.name == *name && item.has_members()
            };
            let module = items.iter().find(is_it)?;
            (items, found) = (&module.members, Some(module));
        }
        found
    }

    /// This module and all that are in it, each before its own, under whatever `cfg`.
    pub fn with_descendants(self, files: &Sources) -> Vec<Self> {
        let (mut found, mut done) = (vec![self], 0);
        let mut outline = (String::new(), Outline::of(""));
        while let Some(module) = found.get(done).cloned().filter(|_| found.len() < MOST_MODULES) {
            done += 1;
            let text = files.get(&module.file).unwrap_or_default();
            if !text.contains("mod") {
                continue;
            } else if outline.0 != module.file {
                outline = (module.file.clone(), Outline::of(text));
            }
            let declared =
                module.items(&outline.1).iter().filter(|item| item.kind == ItemKind::Module);
            found.extend(declared.filter_map(|item| module.child(files, item)));
        }
        found
    }
}

/// The modules of the crate whose root file is `root`.
pub fn modules(files: &Sources, root: &str) -> Vec<Module> {
    Module::of_file(root, true).with_descendants(files)
}

/// The paths that the file at `path` names in `include!`, `include_str!`, `include_bytes!` or
/// `#[path]`. They start where `path` does, and need not exist.
pub fn included_files(path: &str, text: &str) -> Vec<String> {
    let tokens =
        if text.contains("include") || text.contains("path") { code(text) } else { Vec::new() };
    let at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    // In `engine/src/lib.rs`, the variable means `engine`.
    let package = path.split_once("/src/").map_or("", |(package, _)| package);
    let named = |index: usize| match (at(index), at(index + 1)) {
        ("path", "=") if at(index.wrapping_sub(1)) == "[" => {
            Some(join(folder_of(path), &string(at(index + 2))?))
        }
        ("include" | "include_str" | "include_bytes", "!") => {
            let call = tokens.get(index + 2..).filter(|call| !call.is_empty())?;
            let call = &call[..super::outline::group_length(call)];
            let literals = call.iter().filter(|token| token.kind == TokenKind::Literal);
            let parts: Vec<String> = literals.filter_map(|token| string(token.text)).collect();
            Some(match parts.split_first()? {
                (first, rest) if first == "CARGO_MANIFEST_DIR" => {
                    join(package, rest.concat().trim_start_matches('/'))
                }
                _ => join(folder_of(path), &parts.concat()),
            })
        }
        _ => None,
    };
    (0..tokens.len()).filter_map(named).collect()
}

/// The value of a string literal.
pub fn string(literal: &str) -> Option<String> {
    syn::parse_str::<syn::LitStr>(literal).ok().map(|string| string.value())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_are_found_where_rustc_finds_them() {
        let files = Sources::from_iter([
            ("src/lib.rs", "mod a; mod gone; pub mod b { mod c; } #[path = \"../odd.rs\"] mod d;"),
            ("src/a.rs", "mod e;"),
            ("src/a/e/mod.rs", ""),
            ("src/b/c.rs", ""),
            ("odd.rs", "mod f;"),
            ("f.rs", ""),
        ]);
        let found = modules(&files, "src/lib.rs");
        let found: Vec<_> = found
            .iter()
            .map(|module| format!("{} {}", module.path.join("::"), module.file))
            .collect();
        let expected = [
            " src/lib.rs",
            "a src/a.rs",
            "b src/lib.rs",
            "d odd.rs",
            "a::e src/a/e/mod.rs",
            "b::c src/b/c.rs",
            "d::f f.rs",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_file_that_declares_itself_is_not_followed_for_ever() {
        let files = Sources::from_iter([("lib.rs", "#[path = \"lib.rs\"] mod again;")]);
        assert_eq!(modules(&files, "lib.rs").len(), MOST_MODULES);
    }

    #[test]
    fn included_files_start_from_the_file_or_from_its_package() {
        let text = r#"const A: &str = include_str!("../words.txt");
            const B: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", "b.bin"));
            #[path = "other/c.rs"] mod c; // include!("no.rs")"#;
        let expected = ["engine/words.txt", "engine/data/b.bin", "engine/src/other/c.rs"];
        assert_eq!(included_files("engine/src/lib.rs", text), expected);
    }
}
