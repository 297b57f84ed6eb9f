//! Where each item of a file begins and ends.

use std::ops::Range;

use super::tokens::{Token, TokenKind, is_balanced, tokens};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Function,
    Impl,
    Struct,
    Module,
    Other,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub kind: Kind,
    /// For an `impl`, the name of its type.
    pub name: String,
    pub in_trait: Option<String>,
    /// With its attributes and doc comments.
    pub whole: Range<usize>,
    /// Where it starts without them.
    pub head: usize,
    /// With its braces.
    pub body: Option<Range<usize>>,
    /// Whether its brackets pair up. For an `impl`, only its own two braces count.
    pub is_closed: bool,
    /// What is in an `impl` at the top level.
    pub members: Vec<Item>,
}

pub struct Outline {
    pub items: Vec<Item>,
    pub is_balanced: bool,
}

const KEYWORDS: [&str; 12] = [
    "fn",
    "impl",
    "struct",
    "mod",
    "enum",
    "trait",
    "use",
    "static",
    "type",
    "const",
    "extern",
    "macro_rules",
];

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut tokens = tokens(text);
        tokens.retain(|token| token.kind != TokenKind::Comment || token.is_outer_doc());
        let is_balanced = is_balanced(&tokens);
        Self { items: items(&tokens, is_balanced, true), is_balanced }
    }

    /// Each item that is not an `impl`, with the `impl` that it is in.
    pub fn leaves(&self) -> impl Iterator<Item = (Option<&Item>, &Item)> {
        self.items.iter().flat_map(|item| {
            let itself = (item.kind != Kind::Impl).then_some((None, item));
            item.members.iter().map(move |member| (Some(item), member)).chain(itself)
        })
    }

    /// The first function of that name in an `impl` of `owner`.
    pub fn method(&self, owner: &str, name: &str) -> Option<&Item> {
        let is_it = |(parent, item): &(Option<&Item>, &Item)| {
            item.kind == Kind::Function
                && item.name == name
                && parent.is_some_and(|parent| parent.name == owner)
        };
        self.leaves().find(is_it).map(|(_, item)| item)
    }
}

fn items(mut tokens: &[Token], trust_brackets: bool, is_top_level: bool) -> Vec<Item> {
    let mut found = Vec::new();
    while !tokens.is_empty() {
        let head = past_attributes(tokens);
        let length = head
            + if trust_brackets {
                length_by_brackets(&tokens[head..])
            } else {
                length_by_indentation(&tokens[head..], is_top_level)
            };
        let (own, rest) = tokens.split_at(length);
        found.push(describe(own, head, trust_brackets, is_top_level));
        tokens = rest;
    }
    found
}

/// The index of the first token that is no attribute or doc comment, or else of the last.
fn past_attributes(tokens: &[Token]) -> usize {
    let mut index = 0;
    while index + 1 < tokens.len() {
        if tokens[index].kind == TokenKind::Comment {
            index += 1;
        } else if tokens[index].text == "#" && tokens[index + 1].text == "[" {
            index += 1 + group_length(&tokens[index + 1..]);
        } else {
            break;
        }
    }
    index.min(tokens.len() - 1)
}

/// From an opening bracket to its partner.
fn group_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        depth <= 0
    });
    last.map_or(tokens.len(), |last| last + 1)
}

fn length_by_brackets(tokens: &[Token]) -> usize {
    let word = keyword(tokens).map(|index| tokens[index].text);
    let ends_with_semicolon = matches!(word, Some("use" | "static" | "type" | "const"));
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        // A forgotten semicolon must not swallow the next item.
        if index > 0 && starts_an_item(token) && !is_modifier(&tokens[index - 1]) {
            break;
        }
        index += if token.opens() { group_length(&tokens[index..]) } else { 1 };
        let is_attribute = tokens[0].text == "#" && token.text == "[";
        if token.text == ";" || (token.text == "{" && !ends_with_semicolon) || is_attribute {
            break;
        }
    }
    index
}

/// An item lasts until a brace, or another item, that stands no further right than it does.
fn length_by_indentation(tokens: &[Token], is_top_level: bool) -> usize {
    if tokens[0].closes() {
        return 1;
    }
    let margin = tokens[0].indent.unwrap_or(0);
    for (index, token) in tokens.iter().enumerate().skip(1) {
        if token.indent.is_none_or(|indent| indent > margin) {
            continue;
        } else if starts_an_item(token) {
            return index;
        } else if token.text == "}" && is_top_level {
            return index
                + 1
                + usize::from(tokens.get(index + 1).is_some_and(|next| next.text == ";"));
        }
    }
    tokens.len()
}

fn starts_an_item(token: &Token) -> bool {
    let is_attached = token.kind == TokenKind::Comment || token.text == "#";
    token.indent.is_some() && (is_attached || token.text == "pub" || KEYWORDS.contains(&token.text))
}

fn is_modifier(token: &Token) -> bool {
    matches!(token.text, "pub" | "unsafe" | "const" | "async" | ">" | ":" | "=")
}

/// The index of the word that says what kind of item this is.
fn keyword(tokens: &[Token]) -> Option<usize> {
    let head = tokens.iter().take(12).take_while(|token| !matches!(token.text, "{" | ";" | "="));
    let index = head.into_iter().position(|token| KEYWORDS.contains(&token.text))?;
    let qualifies_a_function = tokens.get(index + 1).is_some_and(|next| next.text == "fn");
    Some(index + usize::from(qualifies_a_function))
}

fn describe(tokens: &[Token], head: usize, trust_brackets: bool, is_top_level: bool) -> Item {
    let own = &tokens[head..];
    let end = own[own.len() - 1].end();
    let keyword = keyword(own);
    let brace = own.iter().position(|token| token.text == "{");
    let name = keyword.and_then(|index| own.get(index + 1)).map(|token| token.text.to_string());
    let mut item = Item {
        kind: match keyword.map(|index| own[index].text) {
            Some("fn") => Kind::Function,
            Some("impl") if is_top_level && brace.is_some() => Kind::Impl,
            Some("struct") => Kind::Struct,
            Some("mod") => Kind::Module,
            _ => Kind::Other,
        },
        name: name.unwrap_or_default(),
        in_trait: None,
        whole: tokens[0].start..end,
        head: own[0].start,
        body: brace.map(|brace| own[brace].start..end),
        is_closed: is_balanced(own),
        members: Vec::new(),
    };
    if let (Kind::Impl, Some(brace)) = (item.kind, brace) {
        (item.name, item.in_trait) = names_in_impl(&own[..brace]);
        let last = &own[own.len() - 1];
        item.is_closed |= last.text == "}" && last.indent.is_some() && last.indent <= own[0].indent;
        let inside = &own[brace + 1..own.len() - usize::from(item.is_closed)];
        item.members = items(inside, trust_brackets, false);
    }
    item
}

/// The type of `impl<T> path::Trait<T> for path::Type<T>`, and the trait if there is one.
fn names_in_impl(header: &[Token]) -> (String, Option<String>) {
    let (mut name, mut in_trait, mut depth) = (String::new(), None, 0);
    for token in header.iter().take_while(|token| token.text != "where") {
        match token.text {
            "<" => depth += 1,
            ">" => depth -= 1,
            "for" if depth == 0 => in_trait = Some(std::mem::take(&mut name)),
            word if depth == 0 && token.kind == TokenKind::Word => name = word.to_string(),
            _ => {}
        }
    }
    (name, in_trait)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rstest::rstest;

    use super::*;
    use crate::assignment::kit;

    fn unclosed(text: &str) -> Vec<String> {
        let outline = Outline::of(text);
        let all = outline.items.iter().flat_map(|item| item.members.iter().chain([item]));
        all.filter(|item| !item.is_closed).map(|item| item.name.clone()).collect()
    }

    #[test]
    fn functions_are_found_with_their_owners() {
        let outline = Outline::of(kit::SCRABBLE);
        let (parent, eq) = outline.leaves().last().unwrap();
        assert_eq!(parent.unwrap().in_trait.as_deref(), Some("PartialEq"));
        assert!(kit::SCRABBLE[eq.whole.clone()].starts_with("/// Racks are equal"));
        let body = outline.method("Scrabble", "letters").unwrap().body.clone().unwrap();
        assert!(kit::SCRABBLE[body].ends_with("collect()\n    }"));
    }

    #[rstest]
    #[case(
        "words.push(word.to_string());\n            }",
        "words.push(word.to_string());",
        "words"
    )]
    #[case("scores.sort();", "scores.sort();\n    }", "scores")]
    #[case("scores.sort();", "scores.sort(;", "scores")]
    #[case("scores.sort();", "println!(\"oops);", "scores")]
    #[case("        }\n    }\n}\n\nimpl", "        }\n    }\n\nimpl", "Scrabble")]
    fn a_stray_bracket_is_traced_to_its_item(
        #[case] old: &str,
        #[case] new: &str,
        #[case] item: &str,
    ) {
        assert_eq!(unclosed(&kit::SCRABBLE.replace(old, new)), [item]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_items_in_order(
            text in "(fn |impl |pub |/// é\n|#|\\[|\\]|\\{|\\}|\\(|\"|'|;|\n|\n    |x|for ){0,40}"
        ) {
            let outline = Outline::of(&text);
            let ranges: Vec<_> = outline.leaves().map(|(_, item)| item.whole.clone()).collect();
            prop_assert!(ranges.iter().all(|range| text.get(range.clone()).is_some()));
            prop_assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
    }
}
