//! Rust source read without parsing it: this works on broken code, and on any depth of nesting.

mod calls;
mod fences;
mod fixed_answer;
mod imports;
mod layout;
mod outline;
pub mod stub;
#[cfg(test)]
mod tests;
mod tokens;
mod written;

pub use calls::{named_by, reached};
pub use fences::without_fences;
pub use fixed_answer::{gives_a_fixed_answer, prints};
pub use imports::{Import, imports, use_lines};
pub use outline::{Item, ItemKind, Outline, Placed, group_length, path_of};
pub use tokens::{Token, TokenKind, code, is_balanced, is_keyword, one_line, tokens, words};
pub use written::{list_entry, written_functions, written_uses};

use std::ops::Range;

/// Replaces ranges that do not overlap. Every line keeps its number.
pub fn edit_in_place(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut edited = String::new();
    let mut done = 0;
    for (range, replacement) in edits {
        if range.start < done {
            continue;
        }
        edited += &text[done..range.start];
        edited += &replacement;
        edited.extend(text[range.clone()].matches('\n'));
        done = range.end;
    }
    edited + &text[done..]
}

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

/// Whether an item exists only when tests are built.
pub fn is_for_tests(text: &str, item: &Item) -> bool {
    let attributes: String =
        code(&text[item.whole.start..item.head]).iter().map(|token| token.text).collect();
    ["#[cfg(test)]", "#[cfg(all(test,", "#[test]", "::test]", "#[rstest]"]
        .iter()
        .any(|mark| attributes.contains(mark))
}

/// The text with its unit tests left blank.
pub fn without_tests(text: &str) -> String {
    let outline = Outline::of(text);
    let tests = outline.all().into_iter().filter(|placed| is_for_tests(text, placed.item));
    edit_in_place(text, tests.map(|placed| (placed.item.whole.clone(), String::new())).collect())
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
