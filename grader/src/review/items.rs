//! What needs a person for one student: the grader's flags, and the pairs that they are in.

use serde::Serialize;

use super::state::{State, key_of};
use crate::marking::{Concern, Marked, Review};
use crate::reports::Results;

/// One thing in the queue.
#[derive(Serialize)]
pub struct Item {
    /// What a decision closes it by.
    pub key: String,
    pub kind: Concern,
    pub title: &'static str,
    pub message: String,
    pub is_open: bool,
    /// Whether it says that the number may be wrong.
    pub holds: bool,
    pub can_close: bool,
    /// The most pressing is the lowest.
    pub urgency: usize,
    /// For a similar pair: its place in the results, and the other student's key and item.
    #[serde(skip)]
    pub pair: Option<usize>,
    pub partner: Option<(String, String)>,
}

pub fn of(state: &State, marked: &Marked, hides_names: bool) -> Vec<Item> {
    let flag = |review: &Review, is_open| Item {
        key: review.key.clone(),
        kind: review.kind,
        title: review.kind.title(),
        // The page has a button for what the rest says to type.
        message: review.message.split(" To confirm it, ").next().unwrap_or_default().to_string(),
        is_open,
        holds: review.is_a_hold(),
        can_close: review.kind.can_be_closed(),
        urgency: review.kind as usize,
        pair: None,
        partner: None,
    };
    let similar = |&number: &usize| {
        let pair = &state.results.similar[number];
        let other = if pair.a == marked.submission_id() { &pair.b } else { &pair.a };
        let key = similar_to(state, other);
        Item {
            kind: Concern::CopiedSolution,
            title: "similar",
            message: format!(
                "It is like the work of {}, with a score of {:.2}.",
                state.who(other, hides_names),
                pair.score
            ),
            is_open: !marked.has_closed(&key),
            holds: false,
            can_close: true,
            urgency: Concern::CopiedSolution as usize,
            pair: Some(number),
            partner: Some((key_of(other), similar_to(state, marked.submission_id()))),
            key,
        }
    };
    let flags = marked.review.iter().map(|review| flag(review, true));
    let mut items: Vec<Item> =
        flags.chain(marked.closed.iter().map(|review| flag(review, false))).collect();
    items.extend(state.class.pairs[state.class.place_of(marked)].iter().map(similar));
    items.sort_by_key(|item| (!item.is_open, !item.holds, item.urgency));
    items
}

fn similar_to(state: &State, other: &str) -> String {
    Results::key_of_likeness(other, state.class.submission(other))
}
