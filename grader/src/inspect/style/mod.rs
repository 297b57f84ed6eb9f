//! The four style marks. Each falls in fifths, and only for what the student wrote.

pub mod comments;
pub mod formatting;
pub mod names;

use serde::{Deserialize, Serialize};

use super::{Finding, Rule};
use crate::assignment::interface::{FUNCTIONS, File, Function, Sources};
use crate::source::{Item, Outline, Token, TokenKind, line_of, tokens};

/// A whole mark.
pub const STEPS: u32 = 5;

const MOST_FINDINGS: usize = 12;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Judgement {
    /// In fifths of the mark.
    pub lost: u32,
    /// Empty if nothing was lost: what costs nothing is not held against anyone.
    pub findings: Vec<Finding>,
}

impl Judgement {
    pub fn new(lost: usize, mut findings: Vec<Finding>) -> Self {
        findings.truncate(if lost == 0 { 0 } else { MOST_FINDINGS });
        Self { lost: lost.min(STEPS as usize) as u32, findings }
    }
}

/// The code between a function's braces.
fn body_of<'a>(text: &'a str, item: &Item) -> Vec<Token<'a>> {
    let mut code = tokens(&text[item.body.clone().unwrap_or_default()]);
    code.retain(|token| token.kind != TokenKind::Comment);
    code.get(1..code.len().saturating_sub(1)).unwrap_or_default().to_vec()
}

fn is_written(body: &[Token]) -> bool {
    body.first().is_some_and(|first| !["todo", "unimplemented"].contains(&first.text))
}

/// Style is earned by writing. Each function of `Scrabble` earns a fifth of the right to the
/// marks, and so does `Tile`; so two of the seven may be left out at no cost.
pub fn effort(sources: &Sources) -> Judgement {
    let unwritten = |function: &'static Function| {
        let text = sources[function.file].as_deref().unwrap_or_default();
        let outline = Outline::of(text);
        match outline.method(function.file.owner(), function.name) {
            Some(item) if is_written(&body_of(text, item)) => None,
            found => Some((function, found.map_or(1, |item| line_of(text, item.head)))),
        }
    };
    let unwritten: Vec<_> = FUNCTIONS.iter().filter_map(unwritten).collect();
    let in_tile = unwritten.iter().filter(|(function, _)| function.file == File::Tile).count();
    let parts_missing = unwritten.len() - in_tile + usize::from(in_tile > 1);
    let finding = |&(function, line): &(&Function, usize)| {
        let message = format!(
            "Write `{}`: the style marks grow with the code that there is to judge.",
            function.path()
        );
        Finding::new(Rule::Unfinished, function.file, line, message)
    };
    Judgement::new(parts_missing.saturating_sub(2), unwritten.iter().map(finding).collect())
}
