//! Tries each candidate against racks that the next player might hold, with `strong` playing on for both.
//!
//! A trial is judged after the reply, and again after the player's own next turn. Near the end of
//! the bag, it is played to the end of the game.

use super::bot::Bot;
use super::chance::{self, USUAL_LEAVE};
use super::choice::{Candidate, Choice};
use super::ending::Ending;
use super::inference::Inference;
use crate::engine::{RACK_SIZE, Rack, Random, Tile, View};

const MOST_CANDIDATES: usize = 12;
/// In points of equity. What later turns can make up for is seldom more; near the end it can be.
const FURTHEST_BEHIND: f64 = 16.0;
const FURTHEST_BEHIND_NEAR_THE_END: f64 = 40.0;
/// With no more tiles in the bag than this, trials are played to the end.
const NEAR_THE_END: usize = 10;

/// The further look has more luck in it. Each counts for half once it has had so many trials.
const TRIALS_TO_TRUST: [f64; 2] = [15.0, 80.0];
const TRIALS_TO_TRUST_NEAR_THE_END: [f64; 2] = [2.0, 4.0];

/// A point is worth this much of a win, so that a game which is decided is still played well.
const WORTH_OF_A_POINT: f64 = 0.0001;
/// The budget is spent in so many batches, and the weaker half is dropped after each quarter of it.
const BATCHES: usize = 16;
/// The mean equity of a turn.
const USUAL_EQUITY: f64 = 43.0;

/// How things stand for the player who is choosing.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    pub chance: f64,
    /// Points gained on the other player, with the values of the leaves.
    pub gain: f64,
}

#[derive(Debug, Clone)]
pub struct Tally {
    pub candidate: Candidate,
    /// The best estimate so far.
    pub prospect: Prospect,
    at_first: Prospect,
    /// Over all trials, for the nearer look and the further.
    sums: [Prospect; 2],
}

pub struct Simulation<'a> {
    view: &'a View,
    inference: Inference,
    seed: u64,
    pub trials: u64,
    pub tallies: Vec<Tally>,
}

/// `expert`'s choice while the bag has tiles.
pub fn choose(bot: &mut Bot, view: &View, seed: u64) -> Choice {
    let mut candidates = bot.candidates(view, MOST_CANDIDATES);
    let behind = if is_near_the_end(view) { FURTHEST_BEHIND_NEAR_THE_END } else { FURTHEST_BEHIND };
    let least = candidates[0].points() - behind;
    candidates.retain(|candidate| candidate.points() >= least);
    if candidates.len() == 1 {
        return candidates[0].choice;
    }
    let inference = Inference::of(bot, view, bot.budget / 6, &mut Random::new(seed));
    let mut simulation = Simulation::new(bot, view, &candidates, inference, seed);
    let (start, mut trials, mut quarters) = (bot.searches, 1, 1);
    while !bot.is_spent() {
        let before = bot.searches;
        simulation.run(bot, trials);
        let batch = (bot.budget / BATCHES).min(bot.budget.saturating_sub(bot.searches));
        trials = (batch as u64 * trials / (bot.searches - before).max(1) as u64).max(1);

        simulation
            .tallies
            .sort_by(|one, other| other.prospect.merit().total_cmp(&one.prospect.merit()));
        if 4 * (bot.searches - start) >= quarters * (bot.budget - start) {
            simulation.tallies.truncate(simulation.tallies.len().div_ceil(2).max(2));
            quarters += 1;
        }
    }
    simulation.tallies[0].candidate.choice
}

fn is_near_the_end(view: &View) -> bool {
    view.players == 2 && view.in_bag <= NEAR_THE_END
}

impl Prospect {
    /// What choices are ranked by.
    pub fn merit(self) -> f64 {
        self.chance + WORTH_OF_A_POINT * self.gain
    }

    fn plus(self, weight: f64, other: Self) -> Self {
        Self { chance: self.chance + weight * other.chance, gain: self.gain + weight * other.gain }
    }
}

impl<'a> Simulation<'a> {
    pub fn new(
        bot: &mut Bot,
        view: &'a View,
        candidates: &[Candidate],
        inference: Inference,
        seed: u64,
    ) -> Self {
        // The outlook for the unseen tiles says how candidates differ, but not how the game stands.
        let shift = candidates
            .first()
            .map_or(0, |first| bot.plain_equity(view, first.choice) - first.equity);
        let start = |&Candidate { choice, equity }: &Candidate| {
            let candidate = Candidate { choice, equity: equity + shift };
            let at_first = Prospect {
                chance: bot.chance(view, choice),
                gain: candidate.points() - USUAL_EQUITY,
            };
            Tally { candidate, prospect: at_first, at_first, sums: Default::default() }
        };
        Self { view, inference, seed, trials: 0, tallies: candidates.iter().map(start).collect() }
    }

    /// Gives every candidate so many more trials, or as many as there is time for.
    pub fn run(&mut self, bot: &mut Bot, trials: u64) {
        let results = bot.share(trials, |bot, number| {
            // Every candidate meets the same tiles, so that luck cancels out between them.
            let (mut random, mut bag) =
                (Random::stream(self.seed, self.trials + number), self.view.unseen.clone());
            let other = self.inference.deal(&mut bag, &mut random);
            bag.truncate(self.view.in_bag);
            let each = |tally: &Tally| trial(bot, self.view, tally.candidate, other, bag.clone());
            self.tallies.iter().map(each).collect::<Vec<_>>()
        });
        self.trials += results.len() as u64;
        let count = self.trials as f64;
        let to_trust =
            if is_near_the_end(self.view) { TRIALS_TO_TRUST_NEAR_THE_END } else { TRIALS_TO_TRUST };
        let [near, far] = to_trust.map(|trials| count / (count + trials));
        for (index, tally) in self.tallies.iter_mut().enumerate().filter(|_| count > 0.0) {
            for looks in results.iter().map(|result| result[index]) {
                tally.sums = [0, 1].map(|look| tally.sums[look].plus(1.0, looks[look]));
            }
            tally.prospect = Prospect::default()
                .plus(1.0 - near, tally.at_first)
                .plus((near - far) / count, tally.sums[0])
                .plus(far / count, tally.sums[1]);
        }
    }
}

/// The nearer look and the further, if the next player holds `other` and tiles are drawn from the end of `bag`.
fn trial(
    bot: &mut Bot,
    view: &View,
    first: Candidate,
    other: Rack,
    mut bag: Vec<Tile>,
) -> [Prospect; 2] {
    // Even a trial with no search must use up some of the budget.
    bot.searches += usize::from(view.in_bag == 0);
    let (mut board, mut racks) = (view.board.clone(), [view.rack, other]);
    let (mut scores, mut leave_values) = ([0, 0], [0.0, chance::other_leave(view)]);
    let (mut next, mut near) = (first, None);
    let most_turns = if is_near_the_end(view) { 2 * RACK_SIZE } else { 3 };
    let mut turn = 0;
    let far = loop {
        let (mover, waiter, sign) = if turn % 2 == 0 { (0, 1, 1) } else { (1, 0, -1) };
        if bag.is_empty() {
            let ending =
                Ending { board, own: racks[mover], other: racks[waiter], is_last_chance: false };
            let choice = if turn == 0 { first.choice } else { ending.plain_choice(bot) };
            let gain = scores[0] - scores[1] + sign * ending.play_out(bot, choice);
            break Prospect { chance: chance::played_out(view.lead + gain), gain: gain.into() };
        } else if turn > 0 {
            next = bot.plain_best(&board, &racks[mover], bag.len());
        }
        let Candidate { choice, .. } = next;
        let rack = racks[mover];
        board = choice.laid_on(&board);
        racks[mover] = choice.leave(&rack).refilled(&mut bag);
        if let Choice::Exchange(leave) = choice {
            bag.splice(..0, rack.select(!leave).tiles().iter().copied());
        }
        scores[mover] += choice.score();
        leave_values[mover] = next.points() - f64::from(choice.score());
        turn += 1;

        let gain = f64::from(scores[0] - scores[1]) + leave_values[0] - leave_values[1];
        let lead = f64::from(view.lead) + gain;
        // A gain is counted as at the player's own turn, so that both looks measure the same thing.
        let now = match mover {
            0 => Prospect {
                chance: 1.0 - chance::on_turn(-lead, bag.len()),
                gain: gain + USUAL_LEAVE - USUAL_EQUITY,
            },
            _ => Prospect { chance: chance::on_turn(lead, bag.len()), gain },
        };
        near = near.or((turn == 2).then_some(now));
        if turn >= most_turns && !bag.is_empty() {
            break now;
        }
    };
    [near.unwrap_or(far), far]
}
