//! How far one item reaches.
//!
//! ```text
//! fn one() { .. }   loose text   } }   fn two() ..
//! ^first         ^end         ^tail    ^limit
//! ```

use super::starts::{Kind, Start, starts};
use crate::source::is_keyword;
use crate::source::tokens::Token;

/// No item holds more. This keeps the reading of any file short.
const MOST_STARTS_WITHIN: usize = 400;

/// The numbers are places among the tokens.
pub struct Span<'a> {
    pub start: &'a Start,
    pub end: usize,
    /// From here to the next item there are only closing braces.
    pub tail: usize,
    pub limit: usize,
    /// Whether its brackets pair up. If not, it has all up to the tail.
    pub is_sound: bool,
    /// How many more braces are closed than are opened, up to the limit.
    pub surplus: isize,
}

/// Parts a file into its items. The members of an `impl` or a module are items of their own.
pub fn spans<'a>(tokens: &[Token], starts: &'a [Start]) -> Vec<Span<'a>> {
    let (mut spans, mut rest) = (Vec::new(), starts);
    while let Some((start, later)) = rest.split_first() {
        let first = if start.has_members() { start.past_the_opening } else { start.first };
        let end = if start.has_members() { Ok(first) } else { end_of(tokens, start, later) };
        let lies_within = |inner: &&Start| match end {
            Ok(end) => inner.first < end,
            Err(_) => inner.is_further_right_than(start),
        };
        rest = &later[later.iter().take_while(lies_within).count()..];
        let limit = rest.first().map_or(tokens.len(), |next| next.first);
        let (own, after) = (&tokens[first..limit], &tokens[end.unwrap_or(first)..limit]);
        let count = |brace| own.iter().filter(|token| token.text == brace).count() as isize;
        let braces = after.iter().rev().take_while(|token| token.text == "}").count();
        let tail = (limit - braces).max(start.first + 1);
        let (is_sound, surplus) = (end.is_ok(), count("}") - count("{"));
        spans.push(Span { start, end: end.unwrap_or(tail), tail, limit, is_sound, surplus });
    }
    spans
}

/// Whether the item that is made of `tokens` holds one that cannot be meant to lie in it.
pub fn has_a_misplaced_item(tokens: &[Token]) -> bool {
    let mut body = tokens.iter().skip_while(|token| token.text != "{");
    body.any(|token| matches!(token.text, "fn" | "impl")) && {
        let starts = starts(tokens);
        end_of(tokens, &starts[0], &starts[1..]) == Err(Fault::Misplaced)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Unpaired,
    /// It has run on into what can only be the next item.
    Misplaced,
    /// It has run on into what is laid out as the next item.
    Outdented,
}

/// Where the item's last bracket is closed. `later` are the starts that follow its own.
fn end_of(tokens: &[Token], start: &Start, later: &[Start]) -> Result<usize, Fault> {
    // Each bracket that is open, and whether any item may be written in it.
    let mut open: Vec<(&str, bool)> = Vec::new();
    let (mut later, mut fault) = (later.iter().enumerate().peekable(), None);
    let (mut next_holds_items, mut has_a_type) = (false, false);
    for (place, token) in tokens.iter().enumerate().skip(start.first) {
        let holds_items = open.last().is_some_and(|&(_, holds_items)| holds_items);
        if let Some((count, inner)) = later.next_if(|(_, inner)| inner.first == place) {
            let is_expected = holds_items
                || inner.is_further_right_than(start)
                || (has_a_type && inner.kind == Kind::Impl);
            if open.is_empty() {
                return Ok(place);
            } else if count > MOST_STARTS_WITHIN {
                return Err(Fault::Unpaired);
            } else if !holds_items && (inner.is_a_member() || !is_expected && inner.stands_alone())
            {
                return Err(Fault::Misplaced);
            } else if !is_expected && inner.is_in_an_indented_file && inner.indent.is_some() {
                fault = Some(Fault::Outdented);
            }
            next_holds_items = inner.has_members();
            has_a_type |=
                tokens[place..].iter().take(12).any(|word| matches!(word.text, "struct" | "enum"));
        }
        if token.opens() {
            let begins_members = token.text == "{" && std::mem::take(&mut next_holds_items);
            open.push((
                token.text,
                holds_items || begins_members || ends_in_a_macro(&tokens[..place]),
            ));
        } else if token.is_cut_short()
            || token.closes() && !open.pop().is_some_and(|(own, _)| token.is_the_partner_of(own))
        {
            return Err(Fault::Unpaired);
        }
        let goes_on =
            tokens.get(place + 1).is_some_and(|next| matches!(next.text, ">" | "," | ";"));
        if open.is_empty() && matches!(token.text, "}" | ";") && !goes_on {
            return fault.map_or(Ok(place + 1), Err);
        }
    }
    if open.is_empty() { Ok(tokens.len()) } else { Err(Fault::Unpaired) }
}

fn ends_in_a_macro(tokens: &[Token]) -> bool {
    match tokens {
        [.., word, _, _] if word.text == "macro_rules" => true,
        [.., name, mark] => mark.text == "!" && !is_keyword(name.text) && name.end() == mark.start,
        _ => false,
    }
}

impl Span<'_> {
    /// Whether the brace that is missing or spare, if so many things are `closed` here, is this
    /// function's own: its last brace is out of line, or more of its code follows that.
    pub fn is_to_blame(&self, tokens: &[Token], closed: usize) -> bool {
        let spare = self.surplus - closed as isize;
        if self.start.kind != Kind::Function || spare == 0 {
            return false;
        }
        let indents = tokens[..self.end].last().and_then(|last| last.indent).zip(self.start.indent);
        indents.is_some_and(|(last, own)| last != own) || (spare > 0 && self.end < self.tail)
    }
}
