//! The starter, made from the model so that the two cannot drift: the model less its bodies,
//! private helpers, private constants and unit tests.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use crate::common::sources::Sources;
use crate::source::{self, Item, ItemKind, Outline, Placed, TokenKind, stub};

const ALLOW_UNFINISHED: &str = "\
// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]
";

/// What becomes of an item.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    /// A function loses its body, and a macro its rules.
    Emptied,
    /// It is kept, but any function that it would make is emptied.
    EmptiedWithin,
    Removed,
}

/// `provided` and the keys of `hints` are paths of functions.
pub fn derive(model: &Sources, provided: &[&str], hints: &BTreeMap<&str, &str>) -> Sources {
    model.map_rust(|_, text| {
        let outline = Outline::of(text);
        let items = outline.all();
        let fates = Fates::of(text, &items, provided);
        let mut edits = Vec::new();
        for placed in &items {
            let item = placed.item;
            match fates.fate(placed) {
                Fate::Kept => {}
                Fate::Removed => edits.push((with_what_leads_up(text, item), String::new())),
                Fate::EmptiedWithin => edits.extend(bodies_within(text, item)),
                Fate::Emptied => {
                    let body = empty_body(text, placed, hints.get(&*placed.path()).copied());
                    edits.extend(item.body.clone().map(|range| (range, body)));
                }
            }
        }
        let is_unfinished = edits.iter().any(|(_, text)| !text.is_empty());
        let text = apply(text, edits);
        if is_unfinished { with_allowance(&text) } else { text }
    })
}

/// Works out which private items the rest of the starter cannot do without.
struct Fates<'a> {
    text: &'a str,
    items: &'a [Placed<'a>],
    provided: &'a [&'a str],
    /// The names in all the text that stays, and those in code that stays and is run.
    named: HashSet<&'a str>,
    called: HashSet<&'a str>,
}

impl<'a> Fates<'a> {
    fn of(text: &'a str, items: &'a [Placed<'a>], provided: &'a [&'a str]) -> Self {
        let mut fates =
            Self { text, items, provided, named: HashSet::new(), called: HashSet::new() };
        loop {
            let before = (fates.named.len(), fates.called.len());
            items.iter().for_each(|placed| fates.note_names(placed));
            if before == (fates.named.len(), fates.called.len()) {
                return fates;
            }
        }
    }

    fn note_names(&mut self, placed: &Placed) {
        let (item, fate) = (placed.item, self.fate(placed));
        let is_imported_for_itself = item.kind == ItemKind::Use && !item.is_visible(self.text);
        if fate == Fate::Removed || is_imported_for_itself {
            return;
        }
        let end = match &item.body {
            Some(body) if fate == Fate::Emptied || !item.members.is_empty() => body.start,
            _ => item.whole.end,
        };
        let gone =
            if fate == Fate::EmptiedWithin { bodies_within(self.text, item) } else { Vec::new() };
        let tokens = source::code(&self.text[item.whole.start..end]);
        let stays = |token: &&source::Token| {
            let start = item.whole.start + token.start;
            token.kind == TokenKind::Word && !gone.iter().any(|(body, _)| body.contains(&start))
        };
        let words = || tokens.iter().filter(stays).map(|token| token.text);
        self.named.extend(words());
        if fate == Fate::Kept && matches!(item.kind, ItemKind::Function | ItemKind::Constant) {
            self.called.extend(words().filter(|word| *word != item.name));
        }
        // A macro that is called where an item stands makes part of the interface.
        self.called.extend(words().take(1).filter(|_| item.kind == ItemKind::Other));
    }

    fn fate(&self, placed: &Placed) -> Fate {
        let (text, item) = (self.text, placed.item);
        let mut around = placed.modules.iter().chain(&placed.parent);
        if source::is_for_tests(text, item) || around.any(|outer| !self.stays(outer)) {
            return Fate::Removed;
        }
        let is_of_a_trait = placed
            .parent
            .is_some_and(|parent| parent.kind == ItemKind::Trait || parent.in_trait.is_some());
        let is_called = self.called.contains(&*item.name);
        match item.kind {
            ItemKind::Function if self.provided.contains(&&*placed.path()) => Fate::Kept,
            ItemKind::Function if item.body.is_none() => Fate::Kept,
            // A constant's value is worked out when the starter is compiled.
            ItemKind::Function if is_called && is_const(text, item) => Fate::Kept,
            ItemKind::Function if is_of_a_trait || item.is_visible(text) => Fate::Emptied,
            ItemKind::Function if placed.path() == "main" => Fate::Emptied,
            ItemKind::Function if is_called => Fate::Kept,
            ItemKind::Function => Fate::Removed,
            ItemKind::Macro if is_called => Fate::EmptiedWithin,
            ItemKind::Macro if self.stays(item) => Fate::Emptied,
            ItemKind::Impl if self.stays(item) && !self.is_left_empty(placed) => Fate::Kept,
            ItemKind::Impl => Fate::Removed,
            ItemKind::Other if self.stays(item) => Fate::EmptiedWithin,
            _ if is_of_a_trait || self.stays(item) => Fate::Kept,
            _ => Fate::Removed,
        }
    }

    /// For anything but a function.
    fn stays(&self, item: &Item) -> bool {
        let whole = &self.text[item.whole.clone()];
        let is_needed = || item.is_visible(self.text) || self.named.contains(&*item.name);
        match item.kind {
            _ if source::is_for_tests(self.text, item) => false,
            ItemKind::Impl => {
                source::words(&item.opening(self.text)).all(|name| !self.is_gone(name))
            }
            ItemKind::Use => {
                source::words(whole).all(|name| !self.is_gone(name)) || item.is_visible(self.text)
            }
            ItemKind::Module => item.body.is_none() || is_needed(),
            ItemKind::Macro => self.text[item.whole.start..item.head].contains("macro_export"),
            ItemKind::Other => {
                let mut words = source::words(&self.text[item.head..item.whole.end]);
                let is_private_state = words
                    .next()
                    .is_some_and(|name| ["thread_local", "lazy_static"].contains(&name));
                !is_private_state || words.any(|word| word == "pub")
            }
            _ => is_needed(),
        }
    }

    /// Whether this is the name of a type or a module of this file that does not stay.
    fn is_gone(&self, name: &str) -> bool {
        let is_it =
            |item: &Item| item.name == name && (item.is_a_type() || item.kind == ItemKind::Module);
        self.items
            .iter()
            .any(|placed| placed.parent.is_none() && is_it(placed.item) && !self.stays(placed.item))
    }

    fn is_left_empty(&self, block: &Placed) -> bool {
        let member = |item| Placed { parent: Some(block.item), item, ..block.clone() };
        block.item.in_trait.is_none()
            && block.item.members.iter().all(|item| self.fate(&member(item)) == Fate::Removed)
    }
}

fn is_const(text: &str, function: &Item) -> bool {
    source::words(&function.opening(text))
        .take_while(|word| *word != "fn")
        .any(|word| word == "const")
}

/// An item with the blank lines and plain comments before it, which may tell how it works.
fn with_what_leads_up(text: &str, item: &Item) -> Range<usize> {
    let before = source::tokens(&text[..item.whole.start]);
    let is_a_remark = |token: &&source::Token| {
        token.kind == TokenKind::Comment && token.indent.is_some() && !token.text.starts_with("//!")
    };
    before.iter().rev().find(|token| !is_a_remark(token)).map_or(0, source::Token::end)
        ..item.whole.end
}

fn empty_body(text: &str, placed: &Placed, hint: Option<&str>) -> String {
    let item = placed.item;
    let line = text[..item.head].rsplit('\n').next().unwrap_or_default();
    let margin = &line[..line.len() - line.trim_start().len()];
    let hint = hint.into_iter().flat_map(str::lines).enumerate();
    let mut lines: Vec<String> = hint
        .map(|(index, line)| format!("// {}{line}", if index == 0 { "Hint: " } else { "" }))
        .collect();
    // A `const fn` cannot format a message.
    let todo =
        if is_const(text, item) { "todo!()".into() } else { format!("todo!({:?})", placed.path()) };
    match stub::value_for(&item.opening(text)) {
        _ if item.kind == ItemKind::Macro => {
            lines.extend(["($($input:tt)*) => {".into(), format!("    {todo}"), "};".into()]);
        }
        Some(value) => lines.extend([
            format!("{todo};"),
            "// Until this is written, Rust needs some value of the right kind.".into(),
            "#[allow(unreachable_code)]".into(),
            value,
        ]),
        None => lines.push(todo),
    }
    let lines: String = lines.iter().map(|line| format!("{margin}    {line}\n")).collect();
    format!("{{\n{lines}{margin}}}")
}

/// Edits that empty the functions that are written inside a macro, or in a call of one.
fn bodies_within(text: &str, item: &Item) -> Vec<(Range<usize>, String)> {
    let functions = source::written_functions(text).into_iter();
    let within = functions.filter(|function| item.whole.contains(&function.body.start));
    within.map(|function| (function.body, "{ todo!() }".to_string())).collect()
}

/// An edit within one that comes before it is left out.
fn apply(text: &str, edits: Vec<(Range<usize>, String)>) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            edited += &text[done..range.start];
            edited += &replacement;
            done = range.end;
        }
    }
    (edited + &text[done..]).trim_start().to_string()
}

fn with_allowance(text: &str) -> String {
    let heading: usize =
        text.split_inclusive('\n').take_while(|line| line.starts_with("//!")).map(str::len).sum();
    let (heading, rest) = text.split_at(heading);
    let gap = if heading.is_empty() { "" } else { "\n" };
    format!("{heading}{gap}{ALLOW_UNFINISHED}\n{}", rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_interface_is_left() {
        let model = r#"//! Shapes.

use std::fmt;
use Step::*;

const SIDES: usize = 4;
const SECRET: u32 = 7;
pub const LARGEST: u32 = twice(50);

pub struct Square([Side; SIDES]);
struct Side(u32);

// The trick is to walk round it.
enum Step { Left, Right }

impl Step {
    pub fn turn(self) -> Self { Left }
}

const fn twice(number: u32) -> u32 { 2 * number }

impl Square {
    /// How large it is.
    pub fn area(&self) -> u32 { self.side() * SECRET }

    fn side(&self) -> u32 { self.0[0].0 }

    pub fn sides(&self) -> impl Iterator<Item = u32> { self.0.iter().map(|side| side.0) }

    fn given() -> u32 { 1 }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "square") }
}

macro_rules! unit {
    ($name:ident) => { pub fn $name() -> u32 { SECRET + 1 } };
}
unit!(metre);

#[macro_export]
macro_rules! square {
    ($side:expr) => { $side * $side };
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_works() {}
}
"#;
        let hints = BTreeMap::from([("Square::area", "Multiply.")]);
        let starter = derive(&Sources::from_iter([("a.rs", model)]), &["Square::given"], &hints);
        insta::assert_snapshot!(starter.get("a.rs").unwrap());
    }
}
