//! A file's syntax tree, or as much of it as parses.

use syn::visit::Visit;

use crate::common::sources::Sources;
use crate::source::{Item, Outline, Token, code, edit_in_place, without_tests};

/// One file of a submission or of the starter.
pub struct Parsed {
    pub path: String,
    /// Without its unit tests, which no rule is about.
    pub tree: syn::File,
    /// False if some of it does not parse, and was left out.
    pub is_whole: bool,
}

impl Parsed {
    /// `text` must have come from [`parsable`].
    pub fn new(path: &str, text: &str, is_whole: bool) -> Option<Self> {
        let text = without_tests(text);
        Some(Self { path: path.to_string(), tree: parse(&text)?, is_whole })
    }

    /// Each file of the starter that parses.
    pub fn starter(starter: &Sources) -> Vec<Self> {
        starter.rust().filter_map(|(path, text)| Self::new(path, text, true)).collect()
    }
}

fn parse(text: &str) -> Option<syn::File> {
    syn::parse_file(text).or_else(|_| syn::parse_file(&with_dyn(text))).ok()
}

fn is_a_file(text: &str) -> bool {
    parse(text).is_some()
}

/// Before the edition of 2021, `&Fn(u8)` means `&dyn Fn(u8)`. The parser knows only the second.
fn with_dyn(text: &str) -> String {
    let is_bare = |three: &&[Token]| {
        (["&", "mut", "<"].contains(&three[0].text) || three[0].text.starts_with('\''))
            && ["Fn", "FnMut", "FnOnce"].contains(&three[1].text)
            && three[2].text == "("
    };
    let mut text_with_dyn = text.to_string();
    for three in code(text).windows(3).filter(is_bare).rev() {
        text_with_dyn.insert_str(three[1].start, "dyn ");
    }
    text_with_dyn
}

/// The text with each item that does not parse left blank.
pub fn parsable(text: &str) -> Option<String> {
    if is_a_file(text) {
        return Some(text.to_string());
    }
    let text = &crate::source::without_headers(text);
    if is_a_file(text) {
        return Some(text.to_string());
    }
    let outline = Outline::of(text);
    let parses = |parent: Option<&Item>, item: &Item| match parent {
        Some(_) => syn::parse_str::<syn::ImplItem>(&with_dyn(&text[item.whole.clone()])).is_ok(),
        None => is_a_file(&text[item.whole.clone()]),
    };
    let broken = outline.leaves().filter(|&(parent, item)| !parses(parent, item));
    let mut edits: Vec<_> = broken.map(|(_, item)| (item.whole.clone(), String::new())).collect();
    edits.extend(outline.missing_braces());
    Some(edit_in_place(text, edits)).filter(|mended| is_a_file(mended))
}

/// The number of the line that a name is on.
pub fn line(name: &syn::Ident) -> usize {
    name.span().start().line
}

/// `Display` for `std::fmt::Display`.
pub fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

/// Every `impl` in a file, however deeply it lies.
pub fn impls(tree: &syn::File) -> Vec<&syn::ItemImpl> {
    struct Found<'a>(Vec<&'a syn::ItemImpl>);
    impl<'a> Visit<'a> for Found<'a> {
        fn visit_item_impl(&mut self, block: &'a syn::ItemImpl) {
            self.0.push(block);
            syn::visit::visit_item_impl(self, block);
        }
    }
    let mut found = Found(Vec::new());
    found.visit_file(tree);
    found.0
}

/// The name of the type that an `impl` is for.
pub fn owner(block: &syn::ItemImpl) -> String {
    let mut owner = &*block.self_ty;
    while let syn::Type::Reference(reference) = owner {
        owner = &reference.elem;
    }
    if let syn::Type::Path(path) = owner { last_name(&path.path) } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closure_type_of_an_older_edition_is_read() {
        let text =
            "fn all<'a, F: Fn()>(one: &Fn(u8) -> bool, two: &'a mut FnMut(), three: Box<Fn()>) {}";
        assert_eq!(parsable(text).as_deref(), Some(text));
        assert_eq!(Parsed::new("src/lib.rs", text, true).unwrap().tree.items.len(), 1);
    }
}
