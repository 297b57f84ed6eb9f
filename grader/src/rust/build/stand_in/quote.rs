//! The model's items as they must be written in a mirror. Only keywords and visibilities change.

use std::ops::Range;

use syn::spanned::Spanned;

use super::scope::Scope;
use crate::source::{self, Import, Item, ItemKind, edit_in_place};

/// The name of each mirror.
pub const MIRROR: &str = "mirror_for_stand_ins";

const OPEN: &str = "pub(crate) ";

/// The path of the mirror of the module at `path`.
pub fn mirror_of(path: &[String]) -> String {
    path.iter().fold(format!("crate::{MIRROR}"), |start, name| format!("{start}::{name}"))
}

/// Code from the module at `path`, in which `crate::`, `super::` and `self::` lead to mirrors.
pub fn rerouted(text: &str, path: &[String]) -> String {
    let tokens = source::code(text);
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let leads_on = |index: usize| word(index + 1) == ":" && word(index + 2) == ":";
    let mut edits = Vec::new();
    for first in (0..tokens.len()).filter(|&index| leads_on(index)) {
        let mut depth = match word(first) {
            "crate" => 0,
            "self" => path.len(),
            "super" => path.len().saturating_sub(1),
            _ => continue,
        };
        let mut last = first;
        while word(last + 3) == "super" && leads_on(last + 3) {
            (last, depth) = (last + 3, depth.saturating_sub(1));
        }
        // The edits for the later words of `super::super` lie within this one, and are left out.
        edits.push((tokens[first].start..tokens[last].end(), mirror_of(&path[..depth])));
    }
    edit_in_place(text, edits)
}

/// Its `#[cfg]` attributes.
pub fn conditions(text: &str, item: &Item) -> String {
    let mut attributes = source::outer_attributes(text, item);
    attributes.retain(|attribute| attribute.name() == "cfg");
    let written = &text[item.whole.start..item.head];
    attributes.into_iter().map(|attribute| format!("{} ", &written[attribute.range])).collect()
}

/// One `import` of the declaration `item`.
pub fn import(module: &Scope, item: &Item, import: &Import, reach: &str, edition: &str) -> String {
    let mut import = import.clone();
    // In the first edition, an import starts from the root.
    if edition == "2015" && !["crate", "self", "super"].contains(&import.root()) {
        import.from.insert(0, "crate".to_string());
    }
    let line = rerouted(&source::use_lines([&import]).concat(), &module.path);
    format!("{}{reach}{line}\n", conditions(module.text, item))
}

pub fn whole(module: &Scope, item: &Item) -> String {
    rerouted(&module.text[item.whole.clone()], &module.path) + "\n"
}

/// A function or a constant of a type, in an `impl` of its own.
pub fn member(module: &Scope, block: &Item, item: &Item) -> String {
    let opening = rerouted(&block.opening(module.text), &module.path);
    format!("{}{opening} {{ {} }}\n", conditions(module.text, block), opened(module, item))
}

/// An item that the whole crate can see, with its fields, since the bodies lie outside the mirror.
pub fn opened(module: &Scope, item: &Item) -> String {
    let own = &module.text[item.head..item.whole.end];
    let tokens = source::code(own);
    let starts: Vec<usize> = match item.kind {
        ItemKind::Other => {
            let is_private = |pair: &&[source::Token]| {
                pair[1].text == "static" && !["pub", ")"].contains(&pair[0].text)
            };
            tokens.windows(2).filter(is_private).map(|pair| pair[1].start).collect()
        }
        ItemKind::Struct => [0].into_iter().chain(starts_of_fields(own)).collect(),
        _ => vec![0],
    };
    let edits = starts.into_iter().map(|start| (visibility(own, start), OPEN.to_string()));
    let text = edit_in_place(own, edits.collect());
    format!("{}{}\n", &module.text[item.whole.start..item.head], rerouted(&text, &module.path))
}

fn starts_of_fields(text: &str) -> Vec<usize> {
    let Ok(parsed) = syn::parse_str::<syn::ItemStruct>(text) else { return Vec::new() };
    let start = |field: &syn::Field| match (&field.vis, &field.ident) {
        (syn::Visibility::Inherited, Some(name)) => name.span(),
        (syn::Visibility::Inherited, None) => field.ty.span(),
        (visibility, _) => visibility.span(),
    };
    parsed.fields.iter().map(|field| start(field).byte_range().start).collect()
}

/// The `pub` or `pub(...)` at `start`, which may be nothing.
fn visibility(text: &str, start: usize) -> Range<usize> {
    let tokens = source::code(&text[start..]);
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let length = match (word(0), word(1), word(2)) {
        ("pub", "(", "crate" | "super" | "self" | "in") => 1 + source::group_length(&tokens[1..]),
        ("pub", ..) => 1,
        _ => return start..start,
    };
    start..start + tokens[length - 1].end()
}
