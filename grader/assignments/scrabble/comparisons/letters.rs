//! Test 1: a rack keeps its letters, in order.

use grader::{Case, Random};
use scrabble::{Scrabble, Tile, TileCountError};

use crate::questions::Question;
use crate::{published, suite};

pub fn inputs(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 1, |question| matches!(question, Question::Letters(_)))
}

pub fn check_1(_: &mut Random) -> Vec<Case> {
    published::cases(1)
}

pub fn check_2(_: &mut Random) -> Vec<Case> {
    published::cases(2)
}

pub fn observe(text: &str) -> String {
    let rack = &rack_of(text);
    rack.letters()
}

/// A rack of these letters.
fn rack_of(text: &str) -> Scrabble {
    let mut tiles: Vec<Tile> = Vec::new();
    for letter in text.chars() {
        tiles.push(Tile::with_letter(letter));
    }
    let made: Result<Scrabble, TileCountError> = Scrabble::with_tiles(&tiles);
    match made {
        Ok(rack) => rack,
        Err(_) => panic!("`Scrabble::with_tiles` refused a full rack, so there was none to test"),
    }
}
