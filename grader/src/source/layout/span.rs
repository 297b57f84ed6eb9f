//! How far one item might reach, and how unlikely each reach is.

use super::starts::{Kind, Start, starts};
use super::{BRACKET, IMPOSSIBLE};
use crate::source::tokens::Token;

/// For an item that lies within a function without being indented further than that is. The first
/// is for one that is public, an `impl` or a module.
const PUBLIC_WITHIN: u32 = 15;
const WITHIN_AGAINST_INDENTATION: u32 = 6;
const WITHIN: u32 = 1;

/// For text between the end of an item and the next, and for a last brace that stands too far left.
const ODD_ENDING: u32 = 3;

/// For a last brace that stands too far right, as one does that is meant to close something within.
const EARLY_ENDING: u32 = 8;

/// No item reaches past others that cost so much together, or past so many. This keeps the search short.
const MOST_WITHIN: u32 = 60;
const MOST_STARTS_WITHIN: usize = 400;

/// The most brackets after an item that are tried as not its own.
const MOST_BRACKETS_AFTER: usize = 16;

/// One way for an item to end.
#[derive(Clone, Copy)]
pub struct Span {
    /// Among the tokens.
    pub end: usize,
    /// Only brackets lie between there and the `next` start. These are closing braces, and the rest.
    pub braces_after: usize,
    pub others_after: usize,
    pub next: usize,
    pub is_sound: bool,
    pub cost: u32,
}

/// Each way for the item at `place` to end. If it `is_opened`, its members are items of their own,
/// and the span is only what comes before the first of them.
pub fn spans(tokens: &[Token], starts: &[Start], place: usize, is_opened: bool) -> Vec<Span> {
    let start = &starts[place];
    let mut scan = Scan::new(start);
    let (mut spans, mut from) = (Vec::new(), start.first);
    if is_opened {
        from = start.past_the_opening;
    }
    for next in place + 1..=starts.len() {
        let limit = starts.get(next).map_or(tokens.len(), |next| next.first);
        let last_ones = tokens[from..limit].iter().rev().take(MOST_BRACKETS_AFTER);
        let brackets = last_ones.take_while(|token| token.opens() || token.closes()).count();
        for end in from..=limit {
            if end >= limit - brackets {
                let (is_sound, cost) = scan.ending();
                let braces_after =
                    tokens[end..limit].iter().filter(|token| token.text == "}").count();
                let others_after = limit - end - braces_after;
                spans.push(Span { end, braces_after, others_after, next, is_sound, cost });
            }
            if end < limit {
                scan.read(tokens, end);
            }
        }
        starts.get(next).into_iter().for_each(|inner| scan.take_in(inner));
        if is_opened || scan.within > MOST_WITHIN || next > place + MOST_STARTS_WITHIN {
            break;
        }
        from = limit;
    }
    spans
}

/// Whether the item that is made of `tokens` holds one that cannot be meant to lie in it.
pub fn has_a_misplaced_item(tokens: &[Token]) -> bool {
    let mut body = tokens.iter().skip_while(|token| token.text != "{");
    if !body.any(|token| matches!(token.text, "fn" | "impl")) {
        return false;
    }
    let starts = starts(tokens);
    let mut scan = Scan::new(&starts[0]);
    starts.windows(2).any(|pair| {
        (pair[0].first..pair[1].first).for_each(|place| scan.read(tokens, place));
        let before = scan.within;
        scan.take_in(&pair[1]);
        scan.within - before >= PUBLIC_WITHIN
    })
}

/// A bracket that is open.
struct Open<'a> {
    text: &'a str,
    /// Whether anything may be written in it, as in a macro or an `impl`.
    holds_items: bool,
}

/// The reading of one item, token by token.
struct Scan<'a> {
    start: &'a Start,
    open: Vec<Open<'a>>,
    unpaired: u32,
    /// The cost of the items that lie within it.
    within: u32,
    has_ended: bool,
    odd_ending: u32,
    /// Whether a function goes on after its last brace, with more braces or items.
    goes_on: bool,
    next_holds_items: bool,
}

impl<'a> Scan<'a> {
    fn new(start: &'a Start) -> Self {
        Self {
            start,
            open: Vec::new(),
            unpaired: 0,
            within: 0,
            has_ended: false,
            odd_ending: 0,
            goes_on: false,
            next_holds_items: false,
        }
    }

    fn read(&mut self, tokens: &[Token<'a>], place: usize) {
        let token = &tokens[place];
        if self.has_ended && token.text != ";" {
            self.odd_ending = self.odd_ending.max(ODD_ENDING);
            self.goes_on |= self.start.kind == Kind::Function && token.text == "{";
        }
        if token.opens() {
            let before = &tokens[place.saturating_sub(3)..place];
            let is_a_macro = matches!(before, [.., name, mark] if mark.text == "!" && !crate::source::is_keyword(name.text) && name.end() == mark.start)
                || before.first().is_some_and(|word| word.text == "macro_rules");
            let holds_items = is_a_macro
                || (token.text == "{" && std::mem::take(&mut self.next_holds_items))
                || self.open.last().is_some_and(|outer| outer.holds_items);
            self.open.push(Open { text: token.text, holds_items });
        } else if token.closes() {
            // Its partner may lie just below one or two that were never closed.
            let mut nearest = self.open.iter().rev().take(4);
            let skipped = nearest.position(|open| token.is_the_partner_of(open.text));
            self.unpaired += skipped.unwrap_or(1) as u32;
            self.open.truncate(self.open.len() - skipped.map_or(0, |skipped| skipped + 1));
        } else {
            self.unpaired += u32::from(token.is_cut_short());
        }
        let is_in_a_type = tokens.get(place + 1).is_some_and(|next| matches!(next.text, ">" | ","));
        if self.open.is_empty() && matches!(token.text, "}" | ";") && !is_in_a_type {
            self.has_ended = true;
            if token.indent.is_some() && token.indent < self.start.indent {
                self.odd_ending = ODD_ENDING;
            } else if self.start.indent.is_some() && token.indent > self.start.indent {
                self.odd_ending = EARLY_ENDING;
            }
        }
    }

    /// Takes `inner`, which starts at the next token, to lie within this item.
    fn take_in(&mut self, inner: &Start) {
        let is_welcome = self.open.last().is_some_and(|open| open.holds_items);
        let is_further_right = self.start.indent.is_some() && inner.indent > self.start.indent;
        let stands_alone = inner.is_public || matches!(inner.kind, Kind::Impl | Kind::Module);
        // Only a spare brace can have ended a function that goes on.
        let may_go_on = self.start.kind == Kind::Function && !stands_alone && !inner.is_a_member();
        self.goes_on |= self.open.is_empty();
        self.within += match () {
            _ if self.open.is_empty() && !may_go_on => MOST_WITHIN + 1,
            _ if inner.kind == Kind::Stray => 0,
            _ if inner.is_a_member() && !is_welcome => IMPOSSIBLE,
            _ if is_further_right => 0,
            _ if is_welcome || inner.indent.is_none() => WITHIN,
            _ if stands_alone && self.start.kind == Kind::Other => IMPOSSIBLE,
            _ if stands_alone => PUBLIC_WITHIN,
            _ if inner.is_in_an_indented_file => WITHIN_AGAINST_INDENTATION,
            _ => WITHIN,
        };
        self.next_holds_items = matches!(inner.kind, Kind::Impl | Kind::Module);
    }

    /// Whether the item is sound if it ends here, and the cost of that.
    fn ending(&self) -> (bool, u32) {
        let faults = (self.unpaired + self.open.len() as u32).max(self.goes_on.into());
        let odd_ending = if faults == 0 { self.odd_ending } else { 0 };
        (faults == 0, faults * BRACKET + odd_ending + self.within)
    }
}
