//! Many games between computer players. Each depends only on the seed and its own number.

use serde::Serialize;

use crate::engine::{Game, Layout, Lexicon, Random};
use crate::parallel;
use crate::players::leaves::Leaves;
use crate::players::{Bot, Level};

pub struct Match<'a> {
    pub lexicon: &'a Lexicon,
    pub layout: &'a Layout,
    pub leaves: &'a Leaves,
    /// Two to four.
    pub players: &'a [Level],
    pub budget: usize,
    pub seed: u64,
}

impl Match<'_> {
    /// Which of the players sits at `seat` in a game. They take turns to start.
    pub fn player_at(&self, game: u64, seat: usize) -> usize {
        (seat + (game % self.players.len() as u64) as usize) % self.players.len()
    }

    pub fn play(&self, number: u64) -> Game {
        let mut random = Random::stream(self.seed, number);
        let mut game = Game::new(self.layout.clone(), self.players.len(), random.bits())
            .expect("two to four players");
        let mut bot = Bot::new(self.lexicon, self.layout, self.leaves);
        bot.budget = self.budget;
        while let Some(seat) = game.on_turn() {
            let action = bot.choose(
                self.players[self.player_at(number, seat)],
                &game.view(seat),
                &mut random,
            );
            game.act(self.lexicon, &action).expect("a bot makes only legal plays");
        }
        game
    }

    /// Plays the games on `threads` threads. Each thread folds its own into a `T`, in no set order.
    pub fn fold<T: Send>(
        &self,
        games: u64,
        threads: usize,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64, Game) + Sync,
    ) -> Vec<T> {
        parallel::fold(games, threads, start, |folded, number| {
            add(folded, number, self.play(number))
        })
    }

    /// `each` is told of every game as it ends.
    pub fn run(&self, games: u64, threads: usize, each: impl Fn(u64, &Game) + Sync) -> Standings {
        // Twelfths of a win, which any tie divides. Whole numbers add up the same in any order.
        let tallies = self.fold(
            games,
            threads,
            || [(0_i64, 0_i64); 4],
            |tally, number, game| {
                let best = game.scores().iter().max();
                let winners =
                    game.scores().iter().filter(|&score| Some(score) == best).count() as i64;
                for (seat, score) in game.scores().iter().enumerate() {
                    let (twelfths, points) = &mut tally[self.player_at(number, seat)];
                    *twelfths += if Some(score) == best { 12 / winners } else { 0 };
                    *points += i64::from(*score);
                }
                each(number, &game);
            },
        );
        let standing = |(index, &name): (usize, &Level)| {
            let (twelfths, points) = tallies
                .iter()
                .fold((0, 0), |sum, tally| (sum.0 + tally[index].0, sum.1 + tally[index].1));
            let wins = twelfths as f64 / 12.0;
            Standing {
                name,
                wins,
                mean_score: points as f64 / games as f64,
                win_rate_95: interval(wins, games as f64),
            }
        };
        Standings { games, players: self.players.iter().enumerate().map(standing).collect() }
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Standings {
    pub games: u64,
    pub players: Vec<Standing>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Standing {
    pub name: Level,
    /// A draw is shared.
    pub wins: f64,
    pub mean_score: f64,
    pub win_rate_95: [f64; 2],
}

/// Wilson's 95% interval for a share of wins.
fn interval(wins: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|spread| (wins + Z * Z / 2.0 + spread) / (games + Z * Z))
}
