//! Where the items of a file are when its brackets cannot be believed.
//!
//! Words such as `fn` and `impl` still show where an item may start, and `span` finds how far each
//! reaches. What is left is where each `impl` and module ends. This takes the choice that needs the
//! fewest braces added or dropped, and that puts the fewest items where they cannot belong.

mod span;
mod starts;

use std::ops::Range;

pub use span::has_a_misplaced_item;
use span::{Span, spans};
use starts::{Kind, Start, starts};

use super::tokens::{Token, is_balanced};

/// Modules within modules are outlined so deep. The limit keeps any input off the end of the stack.
pub const MOST_LEVELS: usize = 12;

/// The cost of a brace that is missing or spare. The other costs are measured by it.
const BRACE: u32 = 9;

/// More than two braces, so that two slips which cancel are found.
const IMPOSSIBLE: u32 = 25;

/// One stretch of a file. The numbers are places among its tokens.
#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    /// The start of an `impl`, a trait or a module, with its brace if it has one.
    Opening(Range<usize>),
    /// The end of the last one that was opened, with its brace if it has one.
    Closing(Option<usize>),
    /// Items whose brackets pair up.
    Sound(Range<usize>),
    /// One item whose brackets do not, or a spare bracket.
    Faulty(Range<usize>),
}

/// What an item lies in: so many modules, and then perhaps an `impl` or a trait.
#[derive(Clone, Copy, Default, PartialEq)]
struct Context {
    modules: usize,
    is_in_an_impl: bool,
}

impl Context {
    fn depth(self) -> usize {
        self.modules + usize::from(self.is_in_an_impl)
    }

    fn index(self) -> usize {
        2 * self.modules + usize::from(self.is_in_an_impl)
    }

    fn after_closing(self, count: usize) -> Self {
        if count == 0 { self } else { Self { modules: self.depth() - count, is_in_an_impl: false } }
    }

    /// What the members of `start` lie in, or this again if it has none.
    fn inside(self, start: &Start) -> Self {
        match start.kind {
            _ if !self.can_open(start) => self,
            Kind::Module => Self { modules: self.modules + 1, ..self },
            _ => Self { is_in_an_impl: true, ..self },
        }
    }

    fn can_open(self, start: &Start) -> bool {
        start.has_members() && !self.is_in_an_impl && self.modules < MOST_LEVELS
    }
}

/// The cheapest way to read the rest of a file, from some item in some context.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    cost: u32,
    /// How many of the things that are open end after the item.
    closed: usize,
}

pub fn pieces(tokens: &[Token]) -> Vec<Piece> {
    let starts = starts(tokens);
    let spans = spans(tokens, &starts);
    let (mut pieces, mut context) = (Vec::new(), Context::default());
    for (span, choices) in spans.iter().zip(choose(&spans)) {
        let (&Span { start, end, tail, limit, .. }, closed) =
            (span, choices[context.index()].closed);
        // The last braces close what ends here, and any before those are the item's or spare.
        let closings = (limit - closed.min(limit - tail))..limit;
        let (whole, rest) = (start.first..closings.start, end.min(closings.start)..closings.start);
        let piece = |range: Range<usize>| match is_balanced(&tokens[range.clone()]) {
            true => Piece::Sound(range),
            false => Piece::Faulty(range),
        };
        if !span.is_sound || span.is_to_blame(tokens, closed) {
            pieces.push(Piece::Faulty(whole));
        } else if context.can_open(start) {
            pieces.push(Piece::Opening(start.first..end));
            pieces.extend((!rest.is_empty()).then(|| piece(rest)));
        } else if rest.is_empty() || is_balanced(&tokens[whole.clone()]) {
            pieces.push(piece(whole));
        } else {
            pieces.extend([piece(start.first..end), piece(rest)]);
        }
        pieces.extend(closings.clone().map(|brace| Piece::Closing(Some(brace))));
        pieces.extend((closings.len()..closed).map(|_| Piece::Closing(None)));
        context = context.inside(start).after_closing(closed);
    }
    pieces
}

/// The best choice for each item and each context, worked out from the end of the file.
fn choose(spans: &[Span]) -> Vec<Vec<Choice>> {
    let modules = spans.iter().filter(|span| span.start.kind == Kind::Module).count();
    let contexts: Vec<Context> = (0..=modules.min(MOST_LEVELS))
        .flat_map(|modules| [false, true].map(|is_in_an_impl| Context { modules, is_in_an_impl }))
        .collect();
    let mut choices: Vec<Vec<Choice>> = Vec::new();
    for span in spans.iter().rev() {
        let best_in = |context: &Context| {
            let inside = context.inside(span.start);
            let closing = |closed: usize| {
                let after = inside.after_closing(closed);
                let rest = match choices.last() {
                    Some(next) => next.get(after.index())?.cost,
                    None => (after == Context::default()).then_some(0)?,
                };
                let slips = span.surplus.abs_diff(closed as isize) as u32;
                Some(Choice { cost: span.start.cost_in(*context) + slips * BRACE + rest, closed })
            };
            (0..=inside.depth()).filter_map(closing).min().expect("all that is open can end here")
        };
        choices.push(contexts.iter().map(best_in).collect());
    }
    choices.reverse();
    choices
}
