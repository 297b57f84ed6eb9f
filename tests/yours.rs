//! Two plain tests. Copy one, give it a new name, and change it to try something else.
//!
//! `cargo test` runs them once the eight checks pass. `cargo test --test yours` runs them alone.

use scrabble::{Scrabble, Tile, TileCountError};

#[test]
fn a_tile_keeps_its_letter() {
    let tile = Tile::with_letter('Q');

    // The test fails if these two are not equal.
    assert_eq!(tile.letter(), 'Q');
}

#[test]
fn three_tiles_are_too_few_for_a_rack() {
    let tiles = [Tile::with_letter('A'); 3];

    let result = Scrabble::with_tiles(&tiles);

    // The error says how many tiles there were. What should happen with too many?
    assert_eq!(result.err(), Some(TileCountError { found: 3 }));
}
