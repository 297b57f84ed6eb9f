//! The places where an item may start, and what each says about where it belongs.

use std::collections::HashSet;

use super::{Context, IMPOSSIBLE};
use crate::source::tokens::{Token, TokenKind};

/// A function is nearly always where the calls of it say that it is.
const AGAINST_ITS_CALLS: u32 = 8;
const AGAINST_INDENTATION: u32 = 4;

/// A call of one of these is a statement. Any other macro may make items.
const STATEMENT_MACROS: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq eprint \
    eprintln format matches panic print println todo unimplemented unreachable vec write writeln";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Function,
    /// An `impl` or a trait.
    Impl,
    /// One that is written out in this file.
    Module,
    /// What may also be in an `impl`: a constant, an alias or a macro's call.
    Member,
    Other,
}

/// The numbers are places among the file's tokens.
pub struct Start {
    pub kind: Kind,
    /// With its attributes and doc comments.
    pub first: usize,
    /// Past the brace of an `impl` or a module, or at the next start if there is none.
    pub past_the_opening: usize,
    /// `None` if it is not the first on its line.
    pub indent: Option<usize>,
    pub is_in_an_indented_file: bool,
    is_public_or_a_test: bool,
    /// Whether it is a function with `self` or `Self` in its signature.
    needs_an_impl: bool,
    /// Whether it is called as `Self::name`, and whether by its name alone.
    is_called_as_a_member: bool,
    is_called_freely: bool,
}

impl Start {
    /// Whether it is a function that can only be a member, by its signature or by the calls of it.
    pub fn is_a_member(&self) -> bool {
        self.needs_an_impl
            || (self.kind == Kind::Function && self.is_called_as_a_member && !self.is_called_freely)
    }

    pub fn has_members(&self) -> bool {
        matches!(self.kind, Kind::Impl | Kind::Module)
    }

    /// Whether it is of a kind that hardly anyone writes within a function.
    pub fn stands_alone(&self) -> bool {
        self.indent.is_some() && (self.is_public_or_a_test || self.has_members())
    }

    pub fn is_further_right_than(&self, outer: &Self) -> bool {
        outer.indent.is_some() && self.indent > outer.indent
    }

    /// How unlikely it is to be an item of `context`.
    pub(super) fn cost_in(&self, context: Context) -> u32 {
        let is_in_an_impl = context.is_in_an_impl;
        let (is_possible, fits_its_calls) = match self.kind {
            Kind::Function if is_in_an_impl => {
                (true, self.is_called_as_a_member || !self.is_called_freely)
            }
            Kind::Function => {
                (!self.needs_an_impl, self.is_called_freely || !self.is_called_as_a_member)
            }
            Kind::Member => (true, true),
            Kind::Impl | Kind::Module | Kind::Other => (!is_in_an_impl, true),
        };
        let is_indented = |indent: usize| indent > 0;
        let fits_its_indentation = !self.is_in_an_indented_file
            || self.indent.is_none_or(|indent| is_indented(indent) == (context.depth() > 0));
        u32::from(!is_possible) * IMPOSSIBLE
            + u32::from(!fits_its_calls) * AGAINST_ITS_CALLS
            + u32::from(!fits_its_indentation) * AGAINST_INDENTATION
    }
}

/// In order. The first token is always one, even if it starts no item.
pub fn starts(tokens: &[Token]) -> Vec<Start> {
    let indents = || tokens.iter().filter_map(|token| token.indent);
    let is_in_an_indented_file =
        3 * indents().filter(|&indent| indent > 0).count() > indents().count();
    let (mut as_members, mut freely) = (HashSet::new(), HashSet::new());
    for run in tokens.windows(3).filter(|run| run[1].kind == TokenKind::Word) {
        match (run[0].text, run[2].text) {
            (":", _) => as_members.insert(run[1].text),
            ("fn" | ".", _) => false,
            (_, after) => matches!(after, "(" | ")") && freely.insert(run[1].text),
        };
    }
    let mut starts: Vec<Start> = Vec::new();
    let mut earliest = 0;
    for keyword in 0..tokens.len() {
        // Text at the top, and an attribute, count as items until one turns up that they belong to.
        let is_loose =
            keyword == 0 || (tokens[keyword].text == "#" && tokens[keyword].indent.is_some());
        let real = kind_at(tokens, keyword);
        let Some(kind) = real.or(is_loose.then_some(Kind::Member)) else { continue };
        let head = earliest + before_qualifiers(&tokens[earliest..keyword]);
        let first = earliest + before_attributes(&tokens[earliest..head]);
        let rest = tokens[keyword..].iter().take(200);
        let opening = rest.take_while(|token| !matches!(token.text, "{" | ";"));
        let name = tokens.get(keyword + 1).map_or("", |name| name.text);
        while starts.pop_if(|last| last.first >= first).is_some() {}
        if let Some(last) = starts.last_mut() {
            last.past_the_opening = last.past_the_opening.min(first);
        }
        starts.push(Start {
            kind,
            first,
            past_the_opening: (keyword + opening.clone().count() + 1).min(tokens.len()),
            indent: tokens[head].indent,
            is_in_an_indented_file,
            is_public_or_a_test: tokens[head].text == "pub"
                || tokens[first..head].iter().any(|word| word.text == "test"),
            needs_an_impl: kind == Kind::Function
                && opening.clone().any(|token| matches!(token.text, "self" | "Self"))
                && !opening.clone().skip(1).any(|token| token.text == "fn"),
            is_called_as_a_member: as_members.contains(name),
            is_called_freely: freely.contains(name),
        });
        earliest = real.map_or(earliest, |_| keyword + 1);
    }
    starts
}

/// The kind of item whose keyword is at `place`, if one is.
fn kind_at(tokens: &[Token], place: usize) -> Option<Kind> {
    let text = |place: usize| tokens.get(place).map_or("", |token| token.text);
    let before = place.checked_sub(1).map_or("", text);
    let has_a_name = tokens.get(place + 1).is_some_and(|next| next.kind == TokenKind::Word);
    let is_in_a_type = matches!(before, ">" | ":" | "=" | "<" | "&" | "*" | "+" | "mut")
        || (matches!(before, "," | "(") && tokens[place].indent.is_none());
    match text(place) {
        "fn" if has_a_name => Some(Kind::Function),
        "impl" if !is_in_a_type => Some(Kind::Impl),
        "trait" if has_a_name => Some(Kind::Impl),
        "mod" if has_a_name && text(place + 2) == "{" => Some(Kind::Module),
        "const" if text(place + 2) == ":" && !is_in_a_type && before != "," => Some(Kind::Member),
        "type" if has_a_name => Some(Kind::Member),
        "struct" | "enum" | "static" | "use" | "mod" if has_a_name => Some(Kind::Other),
        "macro_rules" if text(place + 1) == "!" => Some(Kind::Other),
        "extern" if text(place + 1) == "crate" || text(place + 2) == "{" => Some(Kind::Other),
        name if tokens[place].kind == TokenKind::Word && text(place + 1) == "!" => {
            let may_make_items = matches!(text(place + 2), "{" | "(")
                && matches!(before, "" | ";" | "}")
                && !crate::source::is_keyword(name)
                && !STATEMENT_MACROS.split_whitespace().any(|known| known == name);
            may_make_items.then_some(Kind::Member)
        }
        _ => None,
    }
}

/// The length of `tokens` without the `pub(crate)`, `unsafe` and the like that it ends in.
fn before_qualifiers(mut tokens: &[Token]) -> usize {
    loop {
        tokens = match tokens {
            [rest @ .., last] if matches!(last.text, "pub" | "const" | "unsafe" | "async") => rest,
            [rest @ .., word, _] if word.text == "extern" => rest,
            [rest @ .., word, open, _, _] if (word.text, open.text) == ("pub", "(") => rest,
            _ => return tokens.len(),
        };
    }
}

/// The same without doc comments and attributes. An attribute's own brackets may be the faulty ones.
fn before_attributes(mut tokens: &[Token]) -> usize {
    while let Some(last) = tokens.last() {
        let is_a_limit = |token: &Token| {
            matches!(token.text, "#" | ";" | "{" | "}") || token.kind == TokenKind::Comment
        };
        let is_an_attribute = |&place: &usize| {
            let is_whole = last.text == "]" || tokens[place].line == last.line;
            let is_outer = tokens.get(place + 1).is_some_and(|next| next.text != "!");
            tokens[place].text == "#" && is_outer && is_whole
        };
        tokens = match tokens.iter().rposition(is_a_limit).filter(is_an_attribute) {
            _ if last.kind == TokenKind::Comment => &tokens[..tokens.len() - 1],
            Some(place) => &tokens[..place],
            None => break,
        };
    }
    tokens.len()
}
