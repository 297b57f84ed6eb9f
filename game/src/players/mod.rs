//! The computer players. Each sees only a [`View`].

mod closing;
mod easy;
mod endgame;
pub mod leaves;
mod outlook;
mod simulation;
mod strong;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use leaves::Leaves;
pub use strong::{Candidate, Choice};

use crate::engine::{Action, Generator, Keeps, Layout, Lexicon, Random, View};

/// How many times `expert` may look for plays in one turn. It is a count and not a time, so that
/// a seed repeats a game on any machine.
pub const DEFAULT_BUDGET: usize = 8000;

/// A search with blanks takes many times the usual work, so the work of a turn is capped too.
const EFFORT_FOR_A_SEARCH: u64 = 3500;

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

pub struct Bot<'a> {
    generator: Generator<'a>,
    layout: &'a Layout,
    leaves: &'a Leaves,
    pub budget: usize,
    /// Asked often while `expert` thinks. Once it says yes, the best play so far is made.
    pub is_out_of_time: &'a dyn Fn() -> bool,
    searches: usize,
    effort_before: u64,
}

impl<'a> Bot<'a> {
    pub fn new(lexicon: &'a Lexicon, layout: &'a Layout, leaves: &'a Leaves) -> Self {
        Self {
            generator: Generator::new(lexicon, layout),
            layout,
            leaves,
            budget: DEFAULT_BUDGET,
            is_out_of_time: &|| false,
            searches: 0,
            effort_before: 0,
        }
    }

    /// From now on it neither makes nor suggests a play that forms such a word. Words are in capitals.
    pub fn avoid(&mut self, is_unwanted: fn(&str) -> bool) {
        self.generator.avoid(is_unwanted);
    }

    pub fn choose(&mut self, level: Level, view: &View, random: &mut Random) -> Action {
        (self.searches, self.effort_before) = (0, self.generator.effort());
        let choice = match level {
            Level::Easy => easy::choose(self, view, random),
            Level::Greedy => {
                match self.generator.best(&view.board, &view.rack, &Keeps::NOTHING, 1).pop() {
                    Some(play) => Choice::Play(play),
                    None => Choice::without_a_play(view),
                }
            }
            Level::Strong if view.in_bag == 0 => closing::choose(self, view),
            Level::Strong => self.candidates(view, 1)[0].choice,
            Level::Expert if view.in_bag == 0 && view.players == 2 => endgame::choose(self, view),
            Level::Expert => simulation::choose(self, view, random),
        };
        choice.action(view)
    }

    fn is_spent(&self) -> bool {
        let most_effort = EFFORT_FOR_A_SEARCH * self.budget.max(DEFAULT_BUDGET) as u64;
        self.searches >= self.budget
            || self.generator.effort() - self.effort_before > most_effort
            || (self.is_out_of_time)()
    }
}
