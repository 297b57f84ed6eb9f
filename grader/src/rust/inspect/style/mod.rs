//! The four style marks. Each falls in fifths, and only for what the student wrote.

pub mod comments;
pub mod effort;
pub mod formatting;
pub mod names;

use crate::source::{Item, Token, code};

/// The code between a function's braces.
fn body_of<'a>(text: &'a str, item: &Item) -> Vec<Token<'a>> {
    let code = code(&text[item.body.clone().unwrap_or_default()]);
    code.get(1..code.len().saturating_sub(1)).unwrap_or_default().to_vec()
}

/// Whether a body is more than empty, or a `todo!`.
fn is_written(body: &[Token]) -> bool {
    body.first().is_some_and(|first| !["todo", "unimplemented"].contains(&first.text))
}
