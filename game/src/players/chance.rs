//! The chance of winning a game for two. A draw counts as half.
//!
//! It is a logistic curve of the lead, fitted to games of `strong` against itself.
//! `cargo bench -p scrabble-game --bench chances` checks it on other games.

use super::bot::Bot;
use super::choice::Choice;
use super::ending::Ending;
use crate::engine::{POINT, View};

/// The mean value of a leave, in points.
pub(super) const USUAL_LEAVE: f64 = 4.0;

/// What it is worth to be on turn, in points, with so many tiles in the bag. The last holds for any more.
const TURN: [f64; 6] = [26.0, 13.0, 15.0, 18.0, 21.0, 22.0];

/// The value of the other player's leave, as far as it can be known.
pub(super) fn other_leave(view: &View) -> f64 {
    if view.board.is_empty() { 0.0 } else { USUAL_LEAVE }
}

/// For the player on turn, whose `lead` counts the values of both players' last leaves.
pub fn on_turn(lead: f64, in_bag: usize) -> f64 {
    let scale = (350.0 + 38.0 * in_bag as f64).sqrt();
    logistic((lead + TURN[in_bag.min(TURN.len() - 1)]) / scale)
}

/// For a player who ends with this lead if both make the plain choices. Better ones may change that.
pub fn played_out(lead: i32) -> f64 {
    logistic(f64::from(lead) / 4.5)
}

/// For a player whose final lead is certain.
pub fn decided(lead: i32) -> f64 {
    0.5 + 0.5 * f64::from(lead.signum())
}

/// This `exp` gives the same bits on every machine, so a seed repeats a game.
fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-odds))
}

impl Bot<'_> {
    /// For the player on turn, once they have made this choice. It simulates nothing.
    pub fn chance(&mut self, view: &View, choice: Choice) -> f64 {
        match Ending::of(view) {
            Some(ending) => played_out(view.lead + ending.play_out(self, choice)),
            None => {
                let equity = self.plain_equity(view, choice) as f64 / f64::from(POINT);
                let lead = f64::from(view.lead) + equity - other_leave(view);
                1.0 - on_turn(-lead, view.in_bag.saturating_sub(choice.tiles_laid()))
            }
        }
    }

    /// With no regard to the unseen tiles, which is how the curve was fitted.
    pub(super) fn plain_equity(&self, view: &View, choice: Choice) -> i64 {
        (choice.score() * POINT + self.leaves.value(&choice.leave(&view.rack))).into()
    }
}
