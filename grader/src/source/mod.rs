//! Rust source read without parsing it: this works on broken code, and on any depth of nesting.

mod outline;
mod tokens;

pub use outline::{Item, Kind, Outline};
pub use tokens::{Token, TokenKind, is_keyword, line_of, tokens};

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
