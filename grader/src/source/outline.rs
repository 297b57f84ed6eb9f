//! Where each item of a file begins and ends.

use std::ops::Range;

use super::layout::{self, MOST_LEVELS, Piece};
use super::tokens::{Token, TokenKind, is_balanced, one_line, tokens};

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
    /// Whether its brackets pair up. For one that has members, only its own last brace counts.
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

    /// Whether it is an `impl`, a trait or a module that is written out here.
    pub fn has_members(&self) -> bool {
        matches!(self.kind, ItemKind::Impl | ItemKind::Trait | ItemKind::Module)
            && (self.body.is_some() || !self.members.is_empty())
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
        let by_brackets = is_balanced(&tokens).then(|| items(&tokens, Some(0)));
        let believed = by_brackets.filter(|items| are_in_place(items, &tokens, false));
        Self { items: believed.unwrap_or_else(|| items_by_layout(&tokens)) }
    }

    /// The edits that give each `impl`, trait and module the braces that it lacks.
    pub fn missing_braces(&self) -> Vec<(Range<usize>, String)> {
        let mut edits = Vec::new();
        for Placed { item, .. } in self.all() {
            if let (None, Some(first)) = (&item.body, item.members.first()) {
                edits.push((first.whole.start..first.whole.start, "{".to_string()));
            }
            if !item.is_closed && item.has_members() {
                edits.push((item.whole.end..item.whole.end, "}".to_string()));
            }
        }
        edits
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
fn items(mut tokens: &[Token], level: Option<usize>) -> Vec<Item> {
    let mut found = Vec::new();
    while !tokens.is_empty() {
        let head = past_attributes(tokens);
        let (own, rest) = tokens.split_at(head + length_by_brackets(&tokens[head..]));
        found.push(with_members(own, head, level));
        tokens = rest;
    }
    found
}

/// False where two faulty brackets may cancel: one function lies in another, a method has no `impl`,
/// or statements lie between items.
fn are_in_place(items: &[Item], tokens: &[Token], is_in_an_impl: bool) -> bool {
    items.iter().all(|item| {
        let place = |offset: usize| tokens.partition_point(|token| token.start < offset);
        let own = &tokens[place(item.head)..place(item.whole.end)];
        let mut opening = own.iter().take_while(|token| token.text != "{");
        match item.kind {
            ItemKind::Function => {
                (is_in_an_impl || opening.all(|token| !matches!(token.text, "self" | "Self")))
                    && !layout::has_a_misplaced_item(own)
            }
            ItemKind::Other => opening.any(|token| matches!(token.text, "!" | "#" | "extern")),
            ItemKind::Impl | ItemKind::Struct | ItemKind::Use if is_in_an_impl => false,
            ItemKind::Struct | ItemKind::OtherType | ItemKind::Use => {
                !layout::has_a_misplaced_item(own)
            }
            kind => are_in_place(&item.members, tokens, kind != ItemKind::Module),
        }
    })
}

fn items_by_layout(tokens: &[Token]) -> Vec<Item> {
    let (mut found, mut open) = (Vec::new(), Vec::<Item>::new());
    for piece in layout::pieces(tokens) {
        let is_in_an_impl = open.last().is_some_and(|outer| outer.kind != ItemKind::Module);
        let new = match piece {
            Piece::Sound(range) => items(&tokens[range], (!is_in_an_impl).then_some(open.len())),
            Piece::Faulty(range) => {
                let own = &tokens[range];
                let mut item = describe(own, past_attributes(own));
                // An `impl` that is not opened here is no more than faulty text.
                item.kind = if item.has_members() { ItemKind::Other } else { item.kind };
                vec![Item { is_closed: false, ..item }]
            }
            Piece::Opening(range) => {
                open.push(describe(&tokens[range.clone()], past_attributes(&tokens[range])));
                continue;
            }
            Piece::Closing(brace) => {
                let mut item = open.pop().expect("only what is open is closed");
                let last = item.members.last().map_or(item.whole.end, |last| last.whole.end);
                item.whole.end = brace.map_or(last, |brace| tokens[brace].end());
                item.body = item.body.map(|body| body.start..item.whole.end);
                vec![Item { is_closed: brace.is_some(), ..item }]
            }
        };
        open.last_mut().map_or(&mut found, |outer| &mut outer.members).extend(new);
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
            let (rest, line) = (&tokens[index + 1..], tokens[index].line);
            let length = group_length(rest);
            // One whose brackets do not pair up is held to its own line.
            let on_its_line = || rest.iter().take_while(|token| token.line == line).count();
            index += 1 + if is_balanced(&rest[..length]) { length } else { on_its_line() };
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
        if is_past_the_keyword && starts_an_item(token) && !leads_on(&tokens[..index]) {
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

fn starts_an_item(token: &Token) -> bool {
    let is_attached = token.kind == TokenKind::Comment || token.text == "#";
    token.indent.is_some() && (is_attached || token.text == "pub" || KEYWORDS.contains(&token.text))
}

/// Whether a word such as `fn`, `impl` or `const` can follow these tokens within one item.
fn leads_on(tokens: &[Token]) -> bool {
    match tokens {
        [.., before, last] if last.text == ">" => before.text == "-",
        [.., last] => {
            matches!(
                last.text,
                "pub" | "unsafe" | "const" | "async" | ":" | "=" | "<" | "," | "for"
            )
        }
        [] => false,
    }
}

/// The index of the word that says what kind of item this is.
fn keyword(tokens: &[Token]) -> Option<usize> {
    let is_in_the_head = |&index: &usize| {
        let follows_stray_text = index > 0
            && tokens[0].text != "pub"
            && starts_an_item(&tokens[index])
            && !leads_on(&tokens[..index]);
        !follows_stray_text && !matches!(tokens[index].text, "{" | ";" | "=" | "!")
    };
    let mut head = (0..tokens.len().min(12)).take_while(is_in_the_head).map(|index| &tokens[index]);
    let index = head.position(|token| KEYWORDS.contains(&token.text) || token.text == "union")?;
    // As in `const unsafe fn` and `extern "C" fn`.
    let is_a_qualifier = |token: &Token| {
        matches!(token.text, "const" | "unsafe" | "async" | "extern")
            || token.kind == TokenKind::Literal
    };
    let after = index + tokens[index..].iter().take_while(|token| is_a_qualifier(token)).count();
    Some(if tokens.get(after).is_some_and(|token| token.text == "fn") { after } else { index })
}

/// The item that is made of `tokens`, without its members.
fn describe(tokens: &[Token], head: usize) -> Item {
    let own = &tokens[head..];
    let end = own[own.len() - 1].end();
    let keyword = keyword(own);
    let brace = (0..own.len()).find(|&index| opens_the_body(own, index));
    let after_keyword = &own[keyword.map_or(own.len(), |index| index + 1)..];
    let name = after_keyword.iter().find(|token| !matches!(token.text, "!" | "mut"));
    let mut item = Item {
        kind: match keyword.map(|index| own[index].text) {
            Some("fn") => ItemKind::Function,
            Some("impl") => ItemKind::Impl,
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
        is_closed: true,
        members: Vec::new(),
    };
    if item.kind == ItemKind::Impl {
        (item.name, item.in_trait) = names_in_impl(&own[..brace.unwrap_or(own.len())]);
    }
    item
}

/// The same with its members, for tokens whose brackets pair up.
fn with_members(tokens: &[Token], head: usize, level: Option<usize>) -> Item {
    let mut item = describe(tokens, head);
    let brace = (head..tokens.len()).find(|&index| opens_the_body(&tokens[head..], index - head));
    let inner_level = match (item.kind, brace.and(level)) {
        (ItemKind::Impl | ItemKind::Trait, Some(_)) => None,
        (ItemKind::Module, Some(level)) if level < MOST_LEVELS => Some(level + 1),
        (ItemKind::Impl, None) => return Item { kind: ItemKind::Other, ..item },
        _ => return item,
    };
    let inside = brace.and_then(|brace| tokens.get(brace + 1..tokens.len() - 1));
    item.members = items(inside.unwrap_or_default(), inner_level);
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
