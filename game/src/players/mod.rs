//! The computer players. Each sees only a [`View`].

mod bot;
pub mod chance;
mod choice;
mod closing;
mod easy;
mod endgame;
mod ending;
mod inference;
pub mod leaves;
mod outlook;
mod plan;
mod simulation;
mod strong;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use bot::{Bot, DEFAULT_BUDGET};
pub use choice::{Candidate, Choice};
pub use endgame::{LEVELS, Line, Solver};
pub use ending::Ending;
pub use inference::Inference;
pub use simulation::{Prospect, Simulation, Tally};

use crate::engine::{Action, LeaveValues, Random, View};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Greedy,
    Strong,
    Expert,
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let levels = [Self::Easy, Self::Greedy, Self::Strong, Self::Expert];
        let level =
            levels.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(name.trim()));
        level.ok_or_else(|| "the players are easy, greedy, strong and expert".to_string())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Bot<'_> {
    pub fn choose(&mut self, level: Level, view: &View, random: &mut Random) -> Action {
        self.searches = 0;
        let choice = match level {
            Level::Easy => easy::choose(self, view, random),
            Level::Greedy => {
                match self.best(&view.board, &view.rack, &LeaveValues::NOTHING, 1).pop() {
                    Some(play) => Choice::Play(play),
                    None => Choice::without_a_play(view),
                }
            }
            Level::Strong if view.in_bag == 0 => closing::choose(self, view),
            Level::Strong => self.candidates(view, 1)[0].choice,
            Level::Expert => match Ending::of(view) {
                Some(ending) => endgame::choose(self, view, &ending),
                None => simulation::choose(self, view, random.bits()),
            },
        };
        choice.action(view)
    }
}
