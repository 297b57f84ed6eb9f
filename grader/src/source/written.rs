//! Functions and `use` declarations wherever they are written, even inside a macro or a body.

use std::ops::Range;

use super::outline::group_length;
use super::tokens::{Token, TokenKind, code};

/// Places in bytes.
pub struct WrittenFunction {
    /// With its attributes.
    pub whole: Range<usize>,
    /// Where `fn` stands.
    pub keyword: usize,
    /// With its braces.
    pub body: Range<usize>,
}

/// The functions that have a body, and are not inside another function.
pub fn written_functions(text: &str) -> Vec<WrittenFunction> {
    let tokens = code(text);
    let (mut found, mut index) = (Vec::new(), 0);
    while index < tokens.len() {
        // `fn(u8) -> u8` is a type.
        let is_one = tokens[index].text == "fn"
            && tokens.get(index + 1).is_some_and(|next| next.text != "(");
        match is_one.then(|| opening_brace(&tokens, index)).flatten() {
            Some(brace) => {
                let last = brace + group_length(&tokens[brace..]) - 1;
                found.push(WrittenFunction {
                    whole: tokens[first_token(&tokens, index)].start..tokens[last].end(),
                    keyword: tokens[index].start,
                    body: tokens[brace].start..tokens[last].end(),
                });
                index = last + 1;
            }
            None => index += 1,
        }
    }
    found
}

fn opening_brace(tokens: &[Token], mut index: usize) -> Option<usize> {
    loop {
        match tokens.get(index)? {
            token if token.text == "{" => return Some(index),
            token if token.text == ";" || token.closes() => return None,
            token if token.opens() => index += group_length(&tokens[index..]),
            _ => index += 1,
        }
    }
}

/// Walks back from `fn` over its attributes and words such as `pub`, to the end of what is before.
fn first_token(tokens: &[Token], keyword: usize) -> usize {
    let mut depth = 0;
    let is_outside = |&index: &usize| {
        let token = &tokens[index];
        let is_an_inner_attribute =
            depth == 1 && token.text == "[" && index > 0 && tokens[index - 1].text == "!";
        let ends_here = depth == 0 && (token.opens() || matches!(token.text, ";" | "}" | ","));
        depth += i32::from(token.closes()) - i32::from(token.opens());
        ends_here || is_an_inner_attribute
    };
    match (0..keyword).rev().find(is_outside) {
        Some(index) if tokens[index].text == "[" => index + group_length(&tokens[index..]),
        Some(index) => index + 1,
        None => 0,
    }
    .min(keyword)
}

/// Each `use` declaration, from the word `use` to its semicolon.
pub fn written_uses(text: &str) -> Vec<Range<usize>> {
    let tokens = code(text);
    let declaration = |index: usize| {
        let is_of_a_path = |token: &&Token| {
            token.kind == TokenKind::Word || matches!(token.text, ":" | "{" | "}" | "," | "*")
        };
        let end = tokens.get(index + tokens[index..].iter().take_while(is_of_a_path).count())?;
        (end.text == ";").then(|| tokens[index].start..end.end())
    };
    (0..tokens.len()).filter(|&index| tokens[index].text == "use").filter_map(declaration).collect()
}

/// In `use a::{B, c::D};`, the entry of a list that holds `offset`, with its comma.
pub fn list_entry(text: &str, declaration: Range<usize>, offset: usize) -> Option<Range<usize>> {
    let start = declaration.start + text.get(declaration.start..offset)?.rfind([',', '{'])? + 1;
    let end = offset + text.get(offset..declaration.end)?.find([',', '}', '{'])?;
    (!text[end..].starts_with('{')).then(|| start..end + usize::from(text[end..].starts_with(',')))
}
