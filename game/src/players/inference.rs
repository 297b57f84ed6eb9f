//! What the other player is likely to have kept. Whoever plays QI for 11 is not holding an S that would have made 60.

use rustc_hash::FxHashMap;

use super::bot::Bot;
use crate::engine::{POINT, RACK_SIZE, Rack, Random, Tile, View, rules};

/// A leave with which the play would have lost this many points is a quarter as likely.
const TOLERANCE: f64 = 4.0;
/// The weight of a rack drawn by chance. It decides when few leaves explain the play, as with a beginner's.
const WEIGHT_OF_CHANCE: f64 = 4.0;

/// With nothing inferred, every rack is drawn by chance.
#[derive(Default)]
pub struct Inference {
    /// Each with the sum of the weights up to its own.
    leaves: Vec<(Rack, f64)>,
}

impl Inference {
    /// Draws `samples` leaves, and weighs each by how good the last play would have been with it.
    pub fn of(bot: &mut Bot, view: &View, samples: usize, random: &mut Random) -> Self {
        let (laid, mut board) = (&view.last_play, view.board.clone());
        laid.iter().for_each(|placed| board.set(placed.square, None));
        let is_telling = view.players == 2 && view.in_bag > 0 && laid.len() < RACK_SIZE;
        let Some(scored) = rules::score(bot.layout, &board, laid).ok().filter(|_| is_telling)
        else {
            return Self::default();
        };
        let (mut unseen, mut counts) = (view.unseen.clone(), FxHashMap::<Rack, f64>::default());
        for _ in 0..samples {
            random.shuffle(&mut unseen);
            let leave = Rack::of(unseen[..RACK_SIZE - laid.len()].iter().copied());
            *counts.entry(leave.expect("part of a rack")).or_default() += 1.0;
        }
        let mut drawn = Vec::from_iter(counts);
        drawn.sort_by(|one, other| one.0.tiles().cmp(other.0.tiles()));

        let weights = bot.share(drawn.len() as u64, |bot, index| {
            let (leave, count) = drawn[index as usize];
            let tiles = leave.tiles().iter().copied().chain(laid.iter().map(|placed| placed.tile));
            let rack = Rack::of(tiles).expect("seven tiles");
            let best = bot.plain_best(&board, &rack, view.in_bag + laid.len()).equity;
            let lost = (best - i64::from(scored.score * POINT + bot.leaves.value(&leave))).max(0);
            let ratio = lost as f64 / f64::from(POINT) / TOLERANCE;
            (leave, count / ((1.0 + ratio * ratio) * (1.0 + ratio * ratio)))
        });
        let added_up = weights.into_iter().scan(0.0, |sum, (leave, weight)| {
            *sum += weight;
            Some((leave, *sum))
        });
        Self { leaves: added_up.collect() }
    }

    /// Takes a rack for the other player out of `unseen`, and shuffles the rest.
    pub fn deal(&self, unseen: &mut Vec<Tile>, random: &mut Random) -> Rack {
        let total = self.leaves.last().map_or(0.0, |&(_, sum)| sum) + WEIGHT_OF_CHANCE;
        let drawn = total * (random.bits() as f64 / u64::MAX as f64);
        let found = self.leaves.get(self.leaves.partition_point(|&(_, sum)| sum < drawn));
        let leave = found.map_or(Rack::EMPTY, |&(leave, _)| leave);
        for tile in leave.tiles() {
            unseen.remove(unseen.iter().position(|other| other == tile).expect("it is unseen"));
        }
        random.shuffle(unseen);
        leave.refilled(unseen)
    }
}
