//! Test 2: `with_tiles` refuses every number of tiles but a rack's.

use grader::{Case, Random};
use scrabble::{Scrabble, Tile, TileCountError};

use crate::questions::Question;
use crate::suite;

pub fn inputs(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 2, |question| matches!(question, Question::Count { .. }))
}

/// Gives `with_tiles` so many tiles, which go round the first `distinct` letters.
pub fn observe(count: usize, distinct: usize) -> Result<(), TileCountError> {
    let mut tiles: Vec<Tile> = Vec::new();
    while tiles.len() < count {
        tiles.push(Tile::with_letter((b'A' + (tiles.len() % distinct) as u8) as char));
    }
    let _rack: Scrabble = Scrabble::with_tiles(&tiles)?;
    Ok(())
}
