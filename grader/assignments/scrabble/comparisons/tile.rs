//! Test 1: a tile keeps the letter that it is given.

use grader::{Case, Random};
use scrabble::Tile;

use crate::questions::Question;
use crate::suite;

pub fn inputs(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 1, |question| matches!(question, Question::Tile(_)))
}

pub fn observe(letter: char) -> char {
    let tile: Tile = Tile::with_letter(letter);
    tile.letter()
}
