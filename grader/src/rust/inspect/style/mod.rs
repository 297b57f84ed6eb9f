//! The four style marks. Each falls in fifths, and only for what the student wrote.

pub mod comments;
pub mod conventions;
pub mod effort;
mod filler;
pub mod formatting;
pub mod formulas;
pub mod meaning;
pub mod model_names;
pub mod names;
mod nonsense;
pub mod starter_comments;
pub mod vocabulary;

use crate::assignment::Function;
use crate::source::{Item, Token, code, gives_a_fixed_answer};

/// The code between a function's braces.
fn body_of<'a>(text: &'a str, item: &Item) -> Vec<Token<'a>> {
    let code = code(&text[item.body.clone().unwrap_or_default()]);
    code.get(1..code.len().saturating_sub(1)).unwrap_or_default().to_vec()
}

/// Whether a body is more than empty, or a `todo!`.
fn is_written(body: &[Token]) -> bool {
    body.first().is_some_and(|first| !["todo", "unimplemented"].contains(&first.text))
}

/// Whether `item` gives a fixed answer, where the model's `function` has to work one out.
fn is_a_placeholder(function: &Function, text: &str, item: &Item) -> bool {
    let body = &text[item.body.clone().unwrap_or_default()];
    !function.may_be_fixed && gives_a_fixed_answer(&item.opening(text), body)
}
