//! A game for two with the bag empty, in which both racks are known.

use std::ops::ControlFlow::{self, Break, Continue};

use super::bot::Bot;
use super::choice::Choice;
use crate::engine::{Board, LeaveValues, POINT, RACK_SIZE, Rack, View};

/// Not going out gives the other player another turn, which is worth about this.
const COST_OF_STAYING_IN: i32 = 10;

/// As the player on turn sees it.
#[derive(Clone)]
pub struct Ending {
    pub board: Board,
    pub own: Rack,
    pub other: Rack,
    /// Whether a pass ends the game. After one pass it is taken to: if a second is best, so are all the rest.
    pub(super) is_last_chance: bool,
}

impl Ending {
    pub fn of(view: &View) -> Option<Self> {
        let other = Rack::of(view.unseen.iter().copied())
            .filter(|_| view.in_bag == 0 && view.players == 2)?;
        Some(Self {
            board: view.board.clone(),
            own: view.rack,
            other,
            is_last_chance: view.scoreless_left == 1,
        })
    }

    /// The other player's position. If the game is over, what settling the racks gains on them.
    pub fn after(&self, choice: Choice) -> ControlFlow<i32, Self> {
        let (leave, is_a_pass) = (choice.leave(&self.own), choice == Choice::Pass);
        if leave.is_empty() {
            Break(2 * self.other.value())
        } else if is_a_pass && self.is_last_chance {
            Break(self.other.value() - leave.value())
        } else {
            let board = choice.laid_on(&self.board);
            Continue(Self { board, own: self.other, other: leave, is_last_chance: is_a_pass })
        }
    }

    /// The choice that looks best with no search.
    pub(super) fn plain_choice(&self, bot: &mut Bot) -> Choice {
        let leave_values = at_the_end(&self.own, self.other.value());
        bot.best(&self.board, &self.own, &leave_values, 1).pop().map_or(Choice::Pass, Choice::Play)
    }

    /// What `first` gains on the other player, if each then makes the plain choice in turn.
    pub(super) fn play_out(&self, bot: &mut Bot, first: Choice) -> i32 {
        first.score()
            + match self.after(first) {
                Break(settled) => settled,
                Continue(next) => {
                    let reply = next.plain_choice(bot);
                    -next.play_out(bot, reply)
                }
            }
    }
}

/// With the bag empty, a leave may count against its owner, twice over.
pub(super) fn at_the_end(rack: &Rack, others: i32) -> LeaveValues {
    let mut values = [-COST_OF_STAYING_IN * POINT; 1 << RACK_SIZE];
    for (place, tile) in rack.tiles().iter().enumerate() {
        let cost = 2 * tile.value() * POINT;
        (0..1 << place).for_each(|without| values[without | 1 << place] = values[without] - cost);
    }
    values[0] = 2 * others * POINT;
    LeaveValues(values)
}
