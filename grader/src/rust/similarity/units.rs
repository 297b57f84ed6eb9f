//! A submission's functions, types and constants as tokens, and which of them use which.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::assignment::Interface;
use crate::source::{self, ItemKind, Outline, Placed, Token, TokenKind};

/// Punctuation that layout or borrowing alone decides.
const IGNORED: [&str; 6] = [",", ";", "}", ")", "]", ":"];

/// Words in lower case that are neither keywords nor anyone's own names.
#[rustfmt::skip]
const PRIMITIVES: [&str; 18] = [
    "bool", "char", "str", "u8", "u16", "u32", "u64", "u128", "usize",
    "i8", "i16", "i32", "i64", "i128", "isize", "f32", "f64", "_",
];

/// A function, a constant, a type or a macro.
pub struct CodeUnit<'a> {
    /// The place of its file among the submission's Rust files.
    pub file: usize,
    pub name: String,
    /// Its place in [`Interface::functions`], if it is one of them.
    pub function: Option<usize>,
    /// Whether it is in use even if nothing names it, as a test or what the starter has is.
    pub is_root: bool,
    /// For a trait's method on a type of the student's own, that type. Operators and the library
    /// call such a method without naming it, so it is in use wherever the type is.
    pub comes_with: Option<String>,
    /// Whether it is a function of the interface or a method of a trait, outside the tests.
    pub is_entry_point: bool,
    pub tokens: Vec<Token<'a>>,
}

/// The place in [`Interface::functions`] of the first function with this owner and name.
pub fn function_index(interface: &Interface, owner: &str, name: &str) -> Option<usize> {
    interface.functions.iter().position(|function| function.owner == owner && function.name == name)
}

/// The units of one file. `code` holds its tokens, and `given` the names of the starter's items.
pub fn of<'a>(
    interface: &Interface,
    given: &HashSet<String>,
    file: usize,
    text: &str,
    code: &[Token<'a>],
) -> Vec<CodeUnit<'a>> {
    let unit = |placed: &Placed| {
        let item = placed.item;
        let is_a_test =
            placed.modules.iter().chain([&item]).any(|it| source::is_for_tests(text, it));
        let function = function_index(interface, placed.owner(), &item.name)
            .filter(|_| item.kind == ItemKind::Function && !is_a_test);
        let is_in_a_trait = placed.parent.is_some_and(|parent| parent.in_trait.is_some());
        let is_asked_for = function.is_some();
        // These signatures are not the student's to choose.
        let from = item
            .body
            .as_ref()
            .filter(|_| is_asked_for || is_in_a_trait)
            .map_or(item.head, |body| body.start);
        let within = code.partition_point(|token| token.start < from)
            ..code.partition_point(|token| token.start < item.whole.end);
        // Where there are no functions to write, all of the code is compared as one.
        let function = function.or((interface.functions.is_empty() && !is_a_test).then_some(0));
        let is_of_own_type = is_in_a_trait && !given.contains(placed.owner());
        CodeUnit {
            file,
            name: item.name.clone(),
            function,
            is_root: is_asked_for || is_a_test || is_in_a_trait || given.contains(&placed.path()),
            comes_with: is_of_own_type
                .then(|| placed.owner().to_string())
                .filter(|_| function.is_none()),
            is_entry_point: function.is_some() || (is_in_a_trait && !is_of_own_type && !is_a_test),
            tokens: code.get(within).unwrap_or_default().to_vec(),
        }
    };
    let outline = Outline::of(&text[..code.last().map_or(0, Token::end)]);
    let is_a_leaf = |placed: &&Placed| {
        placed.item.members.is_empty() && !matches!(placed.item.kind, ItemKind::Impl)
    };
    outline.all().iter().filter(is_a_leaf).map(unit).collect()
}

/// The units for which `is_a_start` holds, and the helpers that they name, directly or not.
pub fn reached<'a, 'b>(
    units: &'b [CodeUnit<'a>],
    is_a_start: impl Fn(&CodeUnit) -> bool,
) -> Vec<&'b CodeUnit<'a>> {
    let mut reached = Vec::new();
    let mut helpers: HashMap<&str, Vec<&CodeUnit>> = HashMap::new();
    for unit in units {
        match &unit.comes_with {
            _ if is_a_start(unit) => reached.push(unit),
            Some(owner) => helpers.entry(owner).or_default().push(unit),
            None if !unit.is_root => helpers.entry(&unit.name).or_default().push(unit),
            None => {}
        }
    }
    let mut next = 0;
    while let Some(&unit) = reached.get(next) {
        reached.extend(unit.tokens.iter().filter_map(|token| helpers.remove(token.text)).flatten());
        next += 1;
    }
    reached
}

/// The names that the student chose, other than those of variables.
#[derive(Default)]
pub struct OwnNames {
    /// Of helpers, types, constants and variants.
    pub items: HashSet<String>,
    pub fields: HashSet<String>,
}

/// A token that carries meaning.
pub struct Symbol<'a> {
    pub text: &'a str,
    /// Whether it is a name that the student chose, and so could change.
    pub is_own: bool,
    pub is_literal: bool,
    pub span: Range<usize>,
}

impl<'a> CodeUnit<'a> {
    pub fn symbols(&self, own: &OwnNames) -> Vec<Symbol<'a>> {
        let kept =
            self.tokens.iter().enumerate().filter(|(_, token)| !IGNORED.contains(&token.text));
        let symbol = |(index, token): (usize, &Token<'a>)| Symbol {
            text: token.text,
            is_own: self.is_own_name(index, own),
            is_literal: token.kind == TokenKind::Literal,
            span: token.start..token.end(),
        };
        kept.map(symbol).collect()
    }

    /// A word that is not among `own` is the library's if it is a member, a macro, a module or a
    /// type. Any other is a variable.
    fn is_own_name(&self, index: usize, own: &OwnNames) -> bool {
        let token = &self.tokens[index];
        if token.kind != TokenKind::Word {
            let is_a_label = token.kind == TokenKind::Mark && token.text.starts_with('\'');
            return is_a_label;
        }
        let near = |offset: isize| {
            let token = index.checked_add_signed(offset).and_then(|at| self.tokens.get(at));
            token.map_or("", |token| token.text)
        };
        let is_after_a_dot = near(-1) == "." && near(-2) != ".";
        let is_library = is_after_a_dot
            || (near(-1) == ":" && near(-2) == ":")
            || (near(1) == "!" && near(2) != "=")
            || (near(1) == ":" && near(2) == ":")
            || token.text.starts_with(char::is_uppercase);
        let is_a_field = is_after_a_dot && near(1) != "(" && own.fields.contains(token.text);
        let is_fixed = source::is_keyword(token.text) || PRIMITIVES.contains(&token.text);
        !is_fixed && (own.items.contains(token.text) || is_a_field || !is_library)
    }
}
