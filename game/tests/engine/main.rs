mod classroom;
mod commands;
mod foresight;
mod generating;
mod players;
mod rules;

use std::sync::LazyLock;

use scrabble_game::engine::{Direction, Lexicon, Placed, Square, Tile};

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| scrabble_game::files::lexicon(None).unwrap());

/// Tiles from a square such as `H8`. A dot skips a square.
fn laid(from: &str, direction: Direction, word: &str) -> Vec<Placed> {
    let start = Square {
        row: from[1..].parse::<usize>().unwrap() - 1,
        column: usize::from(from.as_bytes()[0] - b'A'),
    };
    let (lane, first) = direction.lane_and_place(start);
    let place = |(place, written)| {
        Some(Placed { square: direction.square(lane, place), tile: Tile::from_char(written)? })
    };
    (first..).zip(word.chars()).filter_map(place).collect()
}
