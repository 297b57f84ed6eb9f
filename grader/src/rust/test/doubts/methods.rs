//! Every function of a file with its `impl`, even where that lies in a body or in a macro.

use std::ops::Range;

use crate::source::{self, Outline, Token};

/// The name of a type or of a function that a macro is given.
pub const ANY: &str = "$";

/// An `impl` or a trait.
#[derive(Clone, Default)]
pub struct Block {
    /// The type, or the trait itself. Empty for a function that is in no block.
    pub owner: String,
    pub in_trait: Option<String>,
    /// `u32` for `impl PartialEq<u32> for Answer`. Empty if it is the type itself.
    pub other: String,
    pub whole: Range<usize>,
}

/// Places are in bytes.
pub struct Function<'t> {
    pub name: &'t str,
    pub block: Block,
    /// From the word `fn`.
    pub whole: Range<usize>,
    pub signature: Vec<&'t str>,
    /// Without its braces. `None` if it has none, or a macro gives it whole.
    pub body: Option<&'t str>,
    /// Where a statement can be put first. A `const fn` can call nothing of ours.
    start: Option<usize>,
}

impl Function<'_> {
    /// The edit that puts `statement` at the start of its body.
    pub fn start_with(&self, statement: &str) -> Option<(Range<usize>, String)> {
        self.start.map(|start| (start..start, statement.to_string()))
    }

    pub fn is_a_method(&self) -> bool {
        self.signature.iter().any(|word| ["self", "Self", ANY].contains(word))
    }

    pub fn returns_a_bool(&self) -> bool {
        self.signature.windows(3).any(|run| run == ["-", ">", "bool"])
    }
}

pub fn functions(text: &str) -> Vec<Function<'_>> {
    let tokens = source::code(text);
    let (mut found, mut blocks, mut index) = (Vec::new(), Vec::<Block>::new(), 0);
    while let Some(token) = tokens.get(index) {
        blocks.retain(|block| token.start < block.whole.end);
        let is_a_type = tokens.get(index + 1).is_none_or(|next| next.text == "(");
        if !["fn", "impl", "trait"].contains(&token.text) || (token.text == "fn" && is_a_type) {
            index += 1;
            continue;
        }
        let stop = end_of_opening(&tokens, index);
        let has_a_body = tokens.get(stop).is_some_and(|brace| brace.text == "{");
        let last =
            if has_a_body { stop + source::group_length(&tokens[stop..]) - 1 } else { stop - 1 };
        let (opening, whole) = (&tokens[index..stop], token.start..tokens[last].end());
        if token.text != "fn" {
            blocks.push(block(text, opening, whole));
        } else {
            let qualifiers = tokens[..index].iter().rev().take(3);
            let is_const =
                qualifiers.take_while(|own| !own.closes()).any(|own| own.text == "const");
            let inside =
                (has_a_body && last > stop).then(|| tokens[stop].end()..tokens[last].start);
            // What follows `$(` may be a macro's pattern, and an inner attribute must come first.
            let is_plain = |inside: &Range<usize>| {
                !is_const
                    && !["$(", "#!"]
                        .iter()
                        .any(|own| text[inside.clone()].trim_start().starts_with(own))
            };
            found.push(Function {
                name: tokens[index + 1].text.trim_start_matches("r#"),
                block: blocks.last().cloned().unwrap_or_default(),
                signature: opening.iter().map(|token| token.text).collect(),
                start: inside.clone().filter(is_plain).map(|inside| inside.start),
                body: inside.map(|inside| &text[inside]),
                whole,
            });
        }
        index = stop;
    }
    found
}

/// The index of the brace or the semicolon that ends what begins at `start`.
fn end_of_opening(tokens: &[Token], start: usize) -> usize {
    let mut index = start + 1;
    while let Some(token) = tokens.get(index) {
        let is_in_a_type = token.text == "{" && tokens[index - 1].text == "<";
        if !is_in_a_type && (token.closes() || ["{", ";"].contains(&token.text)) {
            break;
        }
        index += if token.opens() { source::group_length(&tokens[index..]) } else { 1 };
    }
    index
}

fn block(text: &str, opening: &[Token], whole: Range<usize>) -> Block {
    let written = &text[opening[0].start..opening[opening.len() - 1].end()];
    let Some(item) = Outline::of(&format!("{} {{}}", source::one_line(written))).items.pop() else {
        return Block { whole, ..Block::default() };
    };
    let is_given =
        |name: &str| opening.windows(2).any(|pair| pair[0].text == ANY && pair[1].text == name);
    let after_the_trait =
        opening.iter().take_while(|token| token.text != "for").collect::<Vec<_>>();
    let after_the_trait =
        after_the_trait.rsplit(|token| Some(token.text) == item.in_trait.as_deref()).next();
    let other = after_the_trait
        .unwrap_or_default()
        .iter()
        .find(|token| token.kind == source::TokenKind::Word);
    let other = other
        .map(|token| token.text)
        .filter(|own| item.in_trait.is_some() && !["Self", &item.name].contains(own));
    Block {
        owner: if is_given(&item.name) { ANY.into() } else { item.name.clone() },
        other: other.unwrap_or_default().to_string(),
        in_trait: item.in_trait,
        whole,
    }
}

/// The edits that put `statement` at the start of each closure that may run on another thread.
pub fn in_moved_closures(text: &str, statement: &str) -> Vec<(Range<usize>, String)> {
    let tokens = source::code(text);
    let start = |index: usize| {
        let rest = tokens
            .get(index + 2..)
            .filter(|_| tokens[index].text == "move" && tokens[index + 1].text == "|")?;
        let brace = rest.get(rest.iter().position(|token| token.text == "|")? + 1)?;
        (brace.text == "{").then(|| (brace.end()..brace.end(), statement.to_string()))
    };
    (0..tokens.len()).filter_map(start).collect()
}
