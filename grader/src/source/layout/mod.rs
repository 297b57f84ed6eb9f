//! Where the items of a file are when its brackets cannot be believed.
//!
//! Words such as `fn` and `impl` still show where an item may start. Of all the ways to part the file
//! at those places, this finds the one that needs the fewest brackets added or dropped, and that puts
//! the fewest items where they cannot belong. Indentation only settles what is left in doubt.

mod span;
mod starts;

use std::ops::Range;

pub use span::has_a_misplaced_item;
use span::{Span, spans};
use starts::{Kind, Start, starts};

use super::tokens::Token;

/// Modules within modules are outlined so deep. The limit keeps any input off the end of the stack.
pub const MOST_LEVELS: usize = 12;

/// The cost of a bracket that is missing or spare in an item. The other costs are measured by it.
const BRACKET: u32 = 10;

/// A little less for one between items, so that a function is not blamed where there is a doubt.
const BRACKET_BETWEEN_ITEMS: u32 = 9;

/// More than two brackets, so that two errors which cancel are found.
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
        matches!(start.kind, Kind::Module | Kind::Impl)
            && !self.is_in_an_impl
            && self.modules < MOST_LEVELS
    }
}

/// The cheapest way to read the rest of a file, from some start in some context.
#[derive(Clone, Copy)]
struct Choice {
    cost: u32,
    span: Span,
    /// How many of the things that are open end after it.
    closed: usize,
}

pub fn pieces(tokens: &[Token]) -> Vec<Piece> {
    let starts = starts(tokens);
    let choices = choose(tokens, &starts);
    let (mut pieces, mut place, mut context) = (Vec::new(), 0, Context::default());
    while let Some(start) = starts.get(place) {
        let Choice { span, closed, .. } = choices[place][context.index()];
        let mut first = start.first;
        if context.can_open(start) {
            first = start.past_the_opening.min(span.end);
            pieces.push(Piece::Opening(start.first..first));
        }
        if first < span.end {
            pieces.push(if span.is_sound { Piece::Sound } else { Piece::Faulty }(first..span.end));
        }
        let mut spare = span.braces_after.saturating_sub(closed);
        let after = &tokens[span.end..][..span.braces_after + span.others_after];
        for (bracket, token) in (span.end..).zip(after) {
            let is_a_brace = token.text == "}";
            pieces.push(match is_a_brace && spare == 0 {
                true => Piece::Closing(Some(bracket)),
                false => Piece::Faulty(bracket..bracket + 1),
            });
            spare = spare.saturating_sub(is_a_brace.into());
        }
        pieces.extend((span.braces_after..closed).map(|_| Piece::Closing(None)));
        (place, context) = (span.next, context.inside(start).after_closing(closed));
    }
    pieces
}

/// The best choice for each start and each context, worked out from the end of the file.
fn choose(tokens: &[Token], starts: &[Start]) -> Vec<Vec<Choice>> {
    let modules = starts.iter().filter(|start| start.kind == Kind::Module).count().min(MOST_LEVELS);
    let contexts: Vec<Context> = (0..=modules)
        .flat_map(|modules| [false, true].map(|is_in_an_impl| Context { modules, is_in_an_impl }))
        .collect();
    let mut choices: Vec<Vec<Choice>> = vec![Vec::new(); starts.len()];
    for (place, start) in starts.iter().enumerate().rev() {
        let [whole, opened] =
            [false, true].map(|is_opened| spans(tokens, starts, place, is_opened));
        let best_in = |context: &Context| {
            let (inside, mut best) = (context.inside(start), None::<Choice>);
            for &span in if context.can_open(start) { &opened } else { &whole } {
                for closed in 0..=inside.depth() {
                    let after = inside.after_closing(closed);
                    let rest = match choices.get(span.next) {
                        Some(next) => next.get(after.index()).map(|choice| choice.cost),
                        None => (after == Context::default()).then_some(0),
                    };
                    let Some(rest) = rest else { continue };
                    let between = (span.braces_after.abs_diff(closed) + span.others_after) as u32;
                    let cost = start.cost_in(*context)
                        + span.cost
                        + between * BRACKET_BETWEEN_ITEMS
                        + rest;
                    if best.is_none_or(|best| cost < best.cost) {
                        best = Some(Choice { cost, span, closed });
                    }
                }
            }
            best.expect("an item can always end at the next start, with all that is open")
        };
        choices[place] = contexts.iter().map(best_in).collect();
    }
    choices
}
