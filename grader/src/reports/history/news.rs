//! What a student is told of a mark that differs from the one that they were sent.
//!
//! It compares the two marks directly, so it has nothing of what came and went in between. It
//! quotes no decision and names no marker: the page has the words of those that still apply.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::causes::Comparison;
use super::state::{Mark, State};
use crate::overrides::{Change, Overrides};

/// `conditions` are those that have changed for the whole class. `None` if the mark is the same.
pub fn news(old: &State, new: &State, conditions: &[&str]) -> Option<String> {
    if old.mark == new.mark {
        return None;
    }
    let show =
        |mark: Mark| Some(format!("{} out of {}", mark.total?.normalize(), mark.max.normalize()));
    let comparison =
        Comparison { old, new, decisions: &[], overrides: &Overrides::default(), conditions };
    let why = comparison.causes_with(decisions(old, new)).join("; ");
    Some(format!("Your mark was {}, and is now {}. Why: {why}.", show(old.mark)?, show(new.mark)?))
}

/// A clause for each part of the mark whose decisions differ.
fn decisions(old: &State, new: &State) -> Vec<String> {
    let mut parts: BTreeMap<String, [Vec<Decimal>; 2]> = BTreeMap::new();
    for (side, state) in [old, new].into_iter().enumerate() {
        for (part, marks) in state.decisions.iter().filter_map(|one| effect(&one.change)) {
            parts.entry(part).or_default()[side].push(marks);
        }
    }
    let clause = |(part, [mut old, mut new]): (String, [Vec<Decimal>; 2])| {
        old.sort();
        new.sort();
        (old != new).then(|| match new.len() < old.len() {
            true => format!("a decision about {part} no longer applies"),
            false => format!("your instructor made a decision about {part}"),
        })
    };
    parts.into_iter().filter_map(clause).collect()
}

/// The part of the mark that a decision is about, and its figure.
fn effect(change: &Change) -> Option<(String, Decimal)> {
    Some(match change {
        Change::Test { test, marks } => (format!("test {test}"), *marks),
        Change::Style { style } => ("style".into(), *style),
        Change::Criterion { criterion, marks } => (criterion.clone(), *marks),
        Change::Waive { waive } => {
            (format!("the penalty for {}", waive.title().to_lowercase()), Decimal::ZERO)
        }
        Change::Deduct { deduct } | Change::Comment { deduct, .. } => {
            ("a deduction".into(), *deduct)
        }
        Change::Cap { cap } => ("a cap".into(), *cap),
        Change::Total { total } => ("the total".into(), *total),
        // A state has a saved comment as the comment that it came to.
        Change::SavedComment { .. } | Change::Close { .. } => return None,
    })
}
