//! Rust source read without parsing it: this works on broken code, and on any depth of nesting.

mod attributes;
mod calls;
mod edits;
mod fences;
mod fixed_answer;
mod imports;
mod layout;
mod modules;
mod outline;
mod places;
mod remarks;
pub mod stub;
mod test_items;
#[cfg(test)]
mod tests;
mod tokens;
mod written;

pub use attributes::{
    Attribute, arguments, inner_attributes, leading_attributes, outer_attributes,
};
pub use calls::named_by;
pub use edits::edit_in_place;
pub use fences::without_fences;
pub use fixed_answer::{gives_a_fixed_answer, prints};
pub use imports::{Import, imports, use_lines};
pub use modules::{Module, included_files, modules};
pub use outline::{Item, ItemKind, Outline, Placed, group_length, path_of};
pub use places::{full_path, is_a_usual_root, module_of};
pub use remarks::{REMARK, remark_lines, without_remarks};
pub use test_items::{has_a_test, holds_only_tests, is_for_tests, without_tests};
pub use tokens::{Token, TokenKind, code, is_balanced, is_keyword, one_line, tokens, words};
pub use written::{list_entry, written_functions, written_uses};

/// Without `//!` comments and `#![allow]` lines. They are errors once anything is put above them.
pub fn without_headers(text: &str) -> String {
    let first_on_lines = tokens(text).into_iter().filter(|token| token.indent.is_some());
    let lines = first_on_lines
        .map(|token| (token.start, text[token.start..].lines().next().unwrap_or_default()));
    let headers = lines.filter(|(_, line)| {
        line.starts_with("//!") || (line.starts_with("#![allow") && line.trim_end().ends_with(']'))
    });
    edit_in_place(
        text,
        headers.map(|(start, line)| (start..start + line.len(), String::new())).collect(),
    )
}

/// What a caller sees of a signature, roughly: not the names of its parameters, nor how types are reached.
pub fn types_of<'a>(signature: &'a str, owner: &'a str) -> Vec<&'a str> {
    let tokens = code(signature);
    let is_seen = |&index: &usize| {
        let is_before_a_colon = tokens.get(index + 1).is_some_and(|next| next.text == ":");
        let is_a_binding_mode =
            tokens[index].text == "mut" && index > 0 && tokens[index - 1].text != "&";
        let is_a_lifetime = tokens[index].text.starts_with('\'');
        !(is_before_a_colon
            || is_a_binding_mode
            || is_a_lifetime
            || [":", ",", "const"].contains(&tokens[index].text))
    };
    (0..tokens.len())
        .filter(is_seen)
        .map(|index| tokens[index].text)
        .map(|text| if text == "Self" { owner } else { text })
        .collect()
}
