//! What every player works with: a generator, the values of leaves, and a budget.

use super::leaves::Leaves;
use crate::engine::{Board, Generator, Layout, LeaveValues, Lexicon, Play, Rack};
use crate::parallel;

/// How many times `expert` may look for plays in one turn. It is a count and not a time, so that
/// a seed repeats a game on any machine.
pub const DEFAULT_BUDGET: usize = 8000;

/// A search with blanks can take many times the usual work, and then counts as several.
const EFFORT_OF_A_SEARCH: u64 = 2500;
const PLAYS_OF_A_SEARCH: usize = 150;

#[derive(Clone)]
pub struct Bot<'a> {
    generator: Generator<'a>,
    pub(super) layout: &'a Layout,
    pub(super) leaves: &'a Leaves,
    pub budget: usize,
    /// How many a simulation runs on. It comes to the same on any number.
    pub threads: usize,
    /// Asked often while `expert` thinks. Once it says yes, the best play so far is made.
    pub is_out_of_time: &'a (dyn Fn() -> bool + Sync),
    pub(super) searches: usize,
}

impl<'a> Bot<'a> {
    pub fn new(lexicon: &'a Lexicon, layout: &'a Layout, leaves: &'a Leaves) -> Self {
        Self {
            generator: Generator::new(lexicon, layout),
            layout,
            leaves,
            budget: DEFAULT_BUDGET,
            threads: 1,
            is_out_of_time: &|| false,
            searches: 0,
        }
    }

    /// From now on it neither makes nor suggests a play that forms such a word. Words are in capitals.
    pub fn avoid(&mut self, is_unwanted: fn(&str) -> bool) {
        self.generator.avoid(is_unwanted);
    }

    pub fn is_spent(&self) -> bool {
        self.searches >= self.budget || (self.is_out_of_time)()
    }

    pub(super) fn best(
        &mut self,
        board: &Board,
        rack: &Rack,
        leave_values: &LeaveValues,
        wanted: usize,
    ) -> Vec<Play> {
        let before = self.generator.effort();
        let plays = self.generator.best(board, rack, leave_values, wanted);
        self.searches += 1 + ((self.generator.effort() - before) / EFFORT_OF_A_SEARCH) as usize;
        plays
    }

    pub(super) fn all(&mut self, board: &Board, rack: &Rack) -> Vec<Play> {
        let plays = self.generator.all(board, rack);
        self.searches += 1 + plays.len() / PLAYS_OF_A_SEARCH;
        plays
    }

    /// Does `work` for each number below `count` on the bot's threads, until the time is out.
    /// The results are in order.
    pub(super) fn share<T: Send>(
        &mut self,
        count: u64,
        work: impl Fn(&mut Self, u64) -> T + Sync,
    ) -> Vec<T> {
        let start = || (Self { searches: 0, ..self.clone() }, Vec::new());
        let parts = parallel::fold(count, self.threads, start, |(bot, results), number| {
            if !(bot.is_out_of_time)() {
                results.push((number, work(bot, number)));
            }
        });
        self.searches += parts.iter().map(|(bot, _)| bot.searches).sum::<usize>();
        let mut results: Vec<_> = parts.into_iter().flat_map(|(_, results)| results).collect();
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
