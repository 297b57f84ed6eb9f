//! The modules of a crate, each with its text and its items at hand.

use crate::common::sources::{Sources, folder_of};
use crate::source::{self, Item, Outline};

/// A file, or a `mod` that is written out in one.
pub struct Scope<'a> {
    /// The names that lead to it from the root.
    pub path: Vec<String>,
    pub file: &'a str,
    /// All of that file.
    pub text: &'a str,
    /// The modules of that file that it lies in, itself included.
    pub inline: Vec<String>,
    pub items: Vec<Item>,
    /// Where an item can be added.
    pub end: usize,
    /// The folder that a `#[path]` in it starts from.
    pub folder: String,
}

/// Those of the crate whose root is the file `root`.
pub fn all<'a>(files: &'a Sources, root: &str) -> Vec<Scope<'a>> {
    let scope = |module: source::Module| {
        let (file, text) = files.rust().find(|(file, _)| *file == module.file)?;
        let outline = Outline::of(text);
        let body = module.declaration(&outline).and_then(|item| item.body.as_ref());
        Some(Scope {
            end: body.map_or(text.len(), |body| body.end - 1),
            items: module.items(&outline).to_vec(),
            folder: if body.is_some() { module.folder } else { folder_of(file).to_string() },
            path: module.path,
            inline: module.inline,
            file,
            text,
        })
    };
    source::modules(files, root).into_iter().filter_map(scope).collect()
}
