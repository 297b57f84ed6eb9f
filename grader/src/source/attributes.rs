//! The attributes of an item, a module or a file.

use std::ops::Range;

use super::outline::{Item, group_length};
use super::tokens::{Token, code};

/// One `#[...]` or `#![...]`.
pub struct Attribute<'a> {
    is_inner: bool,
    /// In the text that it was read from.
    pub range: Range<usize>,
    /// What stands between its brackets.
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Attribute<'a> {
    /// The last word of its path: `test` for `#[tokio::test(flavor = "x")]`.
    pub fn name(&self) -> &'a str {
        let path = self.tokens.iter().take_while(|token| !["(", "="].contains(&token.text));
        path.last().map_or("", |token| token.text)
    }

    /// Whether it is a `cfg` that is false whenever tests are not being built.
    pub fn needs_tests(&self) -> bool {
        self.name() == "cfg"
            && arguments(&self.tokens).first().and_then(without_tests) == Some(false)
    }
}

/// Those that are written before `item`.
pub fn outer_attributes<'a>(text: &'a str, item: &Item) -> Vec<Attribute<'a>> {
    let mut found = leading_attributes(&text[item.whole.start..item.head]);
    found.retain(|attribute| !attribute.is_inner);
    found
}

/// Those at the top of a file, or just inside the braces of a module.
pub fn inner_attributes(text: &str) -> Vec<Attribute<'_>> {
    if !text.contains("#!") {
        return Vec::new();
    }
    leading_attributes(text).into_iter().take_while(|attribute| attribute.is_inner).collect()
}

/// Those that `text` begins with, after any opening brace.
pub fn leading_attributes(text: &str) -> Vec<Attribute<'_>> {
    let (tokens, mut found) = (code(text), Vec::new());
    let is_at =
        |index: usize, mark: &str| tokens.get(index).is_some_and(|token| token.text == mark);
    let mut start = usize::from(is_at(0, "{"));
    while is_at(start, "#") {
        let is_inner = is_at(start + 1, "!");
        let open = start + 1 + usize::from(is_inner);
        if !is_at(open, "[") {
            break;
        }
        let close = (open + group_length(&tokens[open..]) - 1).max(open);
        found.push(Attribute {
            is_inner,
            range: tokens[start].start..tokens[close].end(),
            tokens: tokens.get(open + 1..close).unwrap_or_default().to_vec(),
        });
        start = close + 1;
    }
    found
}

/// `a` and `b(c, d)`, for `name(a, b(c, d))`.
pub fn arguments<'t, 'a>(call: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let Some(open) = call.iter().position(|token| token.text == "(") else { return Vec::new() };
    let mut depth = 0;
    let inside = call.get(open + 1..call.len() - 1).unwrap_or_default();
    let parts = inside.split(|token| {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        depth == 0 && token.text == ","
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// The value of a `cfg` predicate in a build without tests, if that alone decides it.
fn without_tests(predicate: &&[Token]) -> Option<bool> {
    // No honest predicate is as long, and this bounds the recursion.
    const MOST_TOKENS: usize = 200;
    if predicate.len() > MOST_TOKENS {
        return None;
    }
    let values: Vec<Option<bool>> = arguments(predicate).iter().map(without_tests).collect();
    let decided_by = |decisive: bool| match values.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!values.contains(&None)).then_some(!decisive),
    };
    match predicate.first()?.text {
        "test" if predicate.len() == 1 => Some(false),
        "not" => values.first()?.map(|value| !value),
        "all" => decided_by(false),
        "any" if !values.is_empty() => decided_by(true),
        _ => None,
    }
}
