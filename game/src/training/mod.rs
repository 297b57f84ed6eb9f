//! Finds the values of leaves by self-play, starting from no knowledge at all.
//!
//! A leave is worth what its owner's next turn scores above the average, plus the value of the leave
//! after that. Those equations are solved for the weights by least squares (LSTD), `strong` plays
//! again with the result, and so on.

mod corrections;

pub use corrections::refine;

use crate::engine::{Event, Game, Layout, Lexicon, POINT, RACK_SIZE, Rack, Tile};
use crate::players::Level;
use crate::players::leaves::{self, FEATURES, Leaves};
use crate::selfplay::Match;

/// The features, and one more unknown for the average score.
const UNKNOWNS: usize = FEATURES + 1;

/// Pulls a weight towards 0 as so many observations would, which steadies the rare ones.
const RIDGE: f64 = 60.0;

/// How much of the earlier rounds is remembered. They alone show what bad leaves are worth.
const MEMORY: f64 = 0.7;

/// A row for each unknown, with the right-hand side last.
type Equations<T> = Vec<[T; UNKNOWNS + 1]>;

/// `each_game` is for showing progress.
pub fn train(
    lexicon: &Lexicon,
    rounds: u64,
    games: u64,
    seed: u64,
    threads: usize,
    each_game: impl Fn() + Sync,
) -> Leaves {
    let mut leaves = Leaves(vec![0; FEATURES]);
    let mut equations: Equations<f64> = vec![[0.0; UNKNOWNS + 1]; UNKNOWNS];
    for round in 0..rounds {
        let players = &[Level::Strong; 2];
        let contest = Match {
            lexicon,
            layout: &Layout::standard(),
            leaves: &leaves,
            players,
            budget: 0,
            seed: seed.wrapping_add(round),
        };
        // Whole numbers, so that the result is the same for any number of threads.
        let parts = contest.fold(
            games,
            threads,
            || vec![[0_i64; UNKNOWNS + 1]; UNKNOWNS],
            |sums, _, game| {
                observe(&game, sums);
                each_game();
            },
        );
        for (index, row) in equations.iter_mut().enumerate() {
            for (column, cell) in row.iter_mut().enumerate() {
                *cell = MEMORY * *cell
                    + parts.iter().map(|part| part[index][column]).sum::<i64>() as f64;
            }
        }
        let weights = solve(equations.clone());
        leaves = Leaves(
            weights[..FEATURES]
                .iter()
                .map(|points| (points * f64::from(POINT)).round() as i32)
                .collect(),
        );
    }
    leaves
}

fn observe(game: &Game, sums: &mut Equations<i64>) {
    let mut in_bag = Tile::full_set().len() - 2 * RACK_SIZE;
    let mut previous: [Option<Vec<usize>>; 2] = [None, None];
    // Once the bag is empty, tiles are judged in another way.
    for turn in game.history() {
        let (used, drawn): (Vec<Tile>, usize) = match &turn.event {
            _ if in_bag == 0 => return,
            Event::Played { tiles, .. } => {
                (tiles.iter().map(|placed| placed.tile).collect(), tiles.len())
            }
            Event::Exchanged(tiles) => (tiles.tiles().to_vec(), 0),
            _ => return,
        };
        in_bag = in_bag.saturating_sub(drawn);
        let next = leaves::features(&turn.rack.without(used).unwrap_or(Rack::EMPTY));
        if let Some(mut before) = previous[turn.seat].replace(next.clone()) {
            before.push(FEATURES);
            for &row in &before {
                before.iter().for_each(|&column| sums[row][column] += 1);
                next.iter().for_each(|&column| sums[row][column] -= 1);
                sums[row][UNKNOWNS] += i64::from(turn.points);
            }
        }
    }
}

/// Gauss-Jordan elimination, with the largest pivot.
fn solve(mut rows: Equations<f64>) -> Vec<f64> {
    rows.iter_mut().enumerate().for_each(|(index, row)| row[index] += RIDGE);
    for column in 0..UNKNOWNS {
        let largest = (column..UNKNOWNS)
            .max_by(|&one, &other| rows[one][column].abs().total_cmp(&rows[other][column].abs()));
        rows.swap(column, largest.unwrap_or(column));
        let pivot = rows[column];
        for (_, row) in rows.iter_mut().enumerate().filter(|(index, _)| *index != column) {
            let factor = row[column] / pivot[column];
            row.iter_mut().zip(&pivot).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    rows.iter().enumerate().map(|(index, row)| row[UNKNOWNS] / row[index]).collect()
}
