//! Where each item of a file begins and ends.

use std::ops::Range;

use super::tokens::{Token, TokenKind, is_balanced, one_line, tokens};

/// Modules within modules are outlined so deep. The limit keeps any input off the end of the stack.
const MOST_LEVELS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ItemKind {
    Function,
    Impl,
    Struct,
    /// An enum, a union or an alias.
    OtherType,
    Trait,
    Module,
    Use,
    /// A `const` or a `static`.
    Constant,
    /// The definition of a macro. A call of one is `Other`.
    Macro,
    Other,
}

/// A function, a type, an `impl` or the like. Places are in bytes.
#[derive(Debug, Clone)]
pub struct Item {
    pub kind: ItemKind,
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
    /// What is in an `impl`, a trait or an inline module.
    pub members: Vec<Item>,
}

impl Item {
    /// Whether it begins with any kind of `pub`.
    pub fn is_visible(&self, text: &str) -> bool {
        let rest = text[self.head..].strip_prefix("pub");
        rest.is_some_and(|rest| {
            !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_')
        })
    }

    /// All that comes before its body, on one line.
    pub fn opening(&self, text: &str) -> String {
        one_line(&text[self.head..self.body.as_ref().map_or(self.whole.end, |body| body.start)])
    }

    pub fn is_a_type(&self) -> bool {
        matches!(self.kind, ItemKind::Struct | ItemKind::OtherType | ItemKind::Trait)
    }
}

/// An item, with what it lies in.
#[derive(Clone)]
pub struct Placed<'a> {
    /// The inline modules around it, outermost first.
    pub modules: Vec<&'a Item>,
    /// Its `impl` or trait.
    pub parent: Option<&'a Item>,
    pub item: &'a Item,
}

impl Placed<'_> {
    /// The name of its type or trait, or nothing.
    pub fn owner(&self) -> &str {
        self.parent.map_or("", |parent| &parent.name)
    }

    pub fn path(&self) -> String {
        path_of(self.owner(), &self.item.name)
    }

    pub fn module_names(&self) -> Vec<String> {
        self.modules.iter().map(|module| module.name.clone()).collect()
    }
}

/// How functions are named everywhere: `Game::roll`, or `roll` where there is no owner.
pub fn path_of(owner: &str, name: &str) -> String {
    if owner.is_empty() { name.to_string() } else { format!("{owner}::{name}") }
}

/// The items of one file.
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
        Self { items: items(&tokens, is_balanced, Some(0)), is_balanced }
    }

    /// Each item that is not an `impl`, with the `impl` that it is in. A module or trait is one item.
    pub fn leaves(&self) -> impl Iterator<Item = (Option<&Item>, &Item)> {
        self.items.iter().flat_map(|item| match item.kind {
            ItemKind::Impl => item.members.iter().map(|member| (Some(item), member)).collect(),
            _ => vec![(None, item)],
        })
    }

    /// Every item at any depth, each before those that are in it.
    pub fn all(&self) -> Vec<Placed<'_>> {
        fn add<'a>(placed: Placed<'a>, all: &mut Vec<Placed<'a>>) {
            all.push(placed.clone());
            let Placed { mut modules, item, .. } = placed;
            let parent = (item.kind != ItemKind::Module).then_some(item);
            modules.extend(parent.is_none().then_some(item));
            for item in &item.members {
                add(Placed { modules: modules.clone(), parent, item }, all);
            }
        }
        let mut all = Vec::new();
        for item in &self.items {
            add(Placed { modules: Vec::new(), parent: None, item }, &mut all);
        }
        all
    }

    /// Every function that has a body.
    pub fn functions(&self) -> impl Iterator<Item = Placed<'_>> {
        let is_one = |item: &Item| item.kind == ItemKind::Function && item.body.is_some();
        self.all().into_iter().filter(move |placed| is_one(placed.item))
    }

    /// The first function with that owner, which is empty for a free function, and that name.
    pub fn function(&self, owner: &str, name: &str) -> Option<&Item> {
        let is_it = |placed: &Placed| placed.owner() == owner && placed.item.name == name;
        self.functions().find(is_it).map(|placed| placed.item)
    }
}

/// `level` counts the modules around these tokens. It is `None` inside an `impl` or a trait.
fn items(mut tokens: &[Token], trust_brackets: bool, level: Option<usize>) -> Vec<Item> {
    let mut found = Vec::new();
    while !tokens.is_empty() {
        let head = past_attributes(tokens);
        let length = head
            + if trust_brackets {
                length_by_brackets(&tokens[head..])
            } else {
                length_by_indentation(&tokens[head..], level.is_some())
            };
        let (own, rest) = tokens.split_at(length);
        found.push(describe(own, head, trust_brackets, level));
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
pub fn group_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        depth <= 0
    });
    last.map_or(tokens.len(), |last| last + 1)
}

fn length_by_brackets(tokens: &[Token]) -> usize {
    let keyword = keyword(tokens);
    let word = keyword.map(|index| tokens[index].text);
    let ends_with_semicolon = matches!(word, Some("use" | "static" | "type" | "const"));
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        // A forgotten semicolon must not swallow the next item.
        let is_past_the_keyword = index > keyword.unwrap_or(0);
        if is_past_the_keyword && starts_an_item(token) && !leads_on(&tokens[index - 1]) {
            break;
        }
        let is_the_body = opens_the_body(tokens, index) && !ends_with_semicolon;
        index += if token.opens() { group_length(&tokens[index..]) } else { 1 };
        let is_attribute = tokens[0].text == "#" && token.text == "[";
        if token.text == ";" || is_the_body || is_attribute {
            break;
        }
    }
    index
}

/// Whether the token at `index` is a brace that is not in a type, as that of `Grid<{ N + 1 }>` is.
fn opens_the_body(tokens: &[Token], index: usize) -> bool {
    let is_in_a_type = || {
        let after = tokens.get(index + group_length(&tokens[index..]));
        matches!(tokens[index - 1].text, "<" | ",")
            && after.is_some_and(|after| matches!(after.text, ">" | ","))
    };
    tokens[index].text == "{" && (index == 0 || !is_in_a_type())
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

/// Whether a word such as `fn`, `impl` or `const` can follow this token within one item.
fn leads_on(token: &Token) -> bool {
    matches!(token.text, "pub" | "unsafe" | "const" | "async" | ">" | ":" | "=" | "<" | "," | "for")
}

/// The index of the word that says what kind of item this is.
fn keyword(tokens: &[Token]) -> Option<usize> {
    let is_in_the_head = |token: &&Token| !matches!(token.text, "{" | ";" | "=" | "!");
    let mut head = tokens.iter().take(12).take_while(is_in_the_head);
    let index = head.position(|token| KEYWORDS.contains(&token.text) || token.text == "union")?;
    // As in `const unsafe fn` and `extern "C" fn`.
    let is_a_qualifier = |token: &Token| {
        matches!(token.text, "const" | "unsafe" | "async" | "extern")
            || token.kind == TokenKind::Literal
    };
    let after = index + tokens[index..].iter().take_while(|token| is_a_qualifier(token)).count();
    Some(if tokens.get(after).is_some_and(|token| token.text == "fn") { after } else { index })
}

fn describe(tokens: &[Token], head: usize, trust_brackets: bool, level: Option<usize>) -> Item {
    let own = &tokens[head..];
    let end = own[own.len() - 1].end();
    let keyword = keyword(own);
    let brace = (0..own.len()).find(|&index| opens_the_body(own, index));
    let after_keyword = &own[keyword.map_or(own.len(), |index| index + 1)..];
    let name = after_keyword.iter().find(|token| !matches!(token.text, "!" | "mut"));
    let mut item = Item {
        kind: match keyword.map(|index| own[index].text) {
            Some("fn") => ItemKind::Function,
            Some("impl") if level.is_some() && brace.is_some() => ItemKind::Impl,
            Some("struct") => ItemKind::Struct,
            Some("enum" | "union" | "type") => ItemKind::OtherType,
            Some("trait") => ItemKind::Trait,
            Some("mod") => ItemKind::Module,
            Some("use") => ItemKind::Use,
            Some("const" | "static") => ItemKind::Constant,
            Some("macro_rules") => ItemKind::Macro,
            _ => ItemKind::Other,
        },
        name: name.map(|token| token.text.to_string()).unwrap_or_default(),
        in_trait: None,
        whole: tokens[0].start..end,
        head: own[0].start,
        body: brace.map(|brace| own[brace].start..end),
        is_closed: is_balanced(own),
        members: Vec::new(),
    };
    let (Some(brace), Some(level)) = (brace, level) else { return item };
    let inner_level = match item.kind {
        ItemKind::Impl => {
            (item.name, item.in_trait) = names_in_impl(&own[..brace]);
            let last = &own[own.len() - 1];
            item.is_closed |=
                last.text == "}" && last.indent.is_some() && last.indent <= own[0].indent;
            None
        }
        ItemKind::Trait if item.is_closed => None,
        ItemKind::Module if item.is_closed && level < MOST_LEVELS => Some(level + 1),
        _ => return item,
    };
    let inside = own.get(brace + 1..own.len() - usize::from(item.is_closed)).unwrap_or_default();
    item.members = items(inside, trust_brackets, inner_level);
    item
}

/// The type of `impl<T> path::Trait<T> for path::Type<T>`, and the trait if there is one.
fn names_in_impl(header: &[Token]) -> (String, Option<String>) {
    let (mut name, mut in_trait, mut depth) = (String::new(), None, 0);
    let mut previous = "";
    for token in header.iter().take_while(|token| token.text != "where") {
        let is_an_arrow = std::mem::replace(&mut previous, token.text) == "-";
        match token.text {
            "<" => depth += 1,
            ">" if !is_an_arrow => depth -= 1,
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

    const SAMPLE: &str = "\
impl Game {
    /// Knocks some pins down.
    pub fn roll(&mut self, pins: u8) {
        if pins <= 10 {
            self.rolls.push(pins);
        }
    }

    fn score(&self) -> u8 {
        self.rolls.sort();
        0
    }
}

impl<F: Fn() -> u8> PartialEq for Lane<F> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

mod inner {
    pub trait Named {
        fn name(&self) -> String { String::new() }
    }
    pub(crate) const unsafe fn grid<
        const N: usize,
    >() -> Grid<{ N + 1 }> {
        todo!()
    }
}
";

    fn unclosed(text: &str) -> Vec<String> {
        let outline = Outline::of(text);
        let all = outline.items.iter().flat_map(|item| item.members.iter().chain([item]));
        all.filter(|item| !item.is_closed).map(|item| item.name.clone()).collect()
    }

    #[test]
    fn functions_are_found_with_their_owners_at_any_depth() {
        let outline = Outline::of(SAMPLE);
        let paths: Vec<String> = outline.functions().map(|placed| placed.path()).collect();
        assert_eq!(paths, ["Game::roll", "Game::score", "Lane::eq", "Named::name", "grid"]);
        let roll = outline.function("Game", "roll").unwrap();
        assert!(SAMPLE[roll.whole.clone()].starts_with("/// Knocks"));
        let body = outline.function("", "grid").unwrap().body.clone().unwrap();
        assert_eq!(&SAMPLE[body], "{\n        todo!()\n    }");
    }

    #[rstest]
    #[case("push(pins);\n        }", "push(pins);", "roll")]
    #[case("sort();", "sort();\n    }", "score")]
    #[case("sort();", "sort(;", "score")]
    #[case("sort();", "sort(\"oops);", "score")]
    #[case("        0\n    }\n}", "        0\n    }", "Game")]
    fn a_stray_bracket_is_traced_to_its_item(
        #[case] old: &str,
        #[case] new: &str,
        #[case] item: &str,
    ) {
        assert_eq!(unclosed(&SAMPLE.replace(old, new)), [item]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_items_in_order(
            text in "(fn |impl |mod |trait |<|pub |/// é\n|#|\\[|\\]|\\{|\\}|\\(|\"|'|;|\n|\n    |x|for ){0,40}"
        ) {
            let outline = Outline::of(&text);
            let ranges: Vec<_> = outline.leaves().map(|(_, item)| item.whole.clone()).collect();
            prop_assert!(ranges.iter().all(|range| text.get(range.clone()).is_some()));
            prop_assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
    }
}
