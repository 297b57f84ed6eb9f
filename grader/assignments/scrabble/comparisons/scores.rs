//! Tests 7 and 8: the scores of a rack.

use grader::{Answer, Case, Mistake, Random};
use scrabble::{Scrabble, Tile, TileCountError};

use crate::questions::Question;
use crate::{families, published, scattered, suite};

/// Some call `words` again for every score, and could not be asked all that test 6 has.
const RACKS_IN_RESERVE: usize = 100;

pub fn ordinary(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 7, |_| true)
}

pub fn edges(random: &mut Random) -> Vec<Case> {
    let mut cases = suite::cases(random, 8, |question| matches!(question, Question::Scores(_)));
    if !random.is_practice() {
        cases.extend(scattered::reserve(random, Question::Scores, RACKS_IN_RESERVE));
    }
    cases
}

pub fn check_7(_: &mut Random) -> Vec<Case> {
    published::cases(7)
}

pub fn check_8(_: &mut Random) -> Vec<Case> {
    published::cases(8)
}

pub fn diagnose(answers: &[Answer]) -> Option<Mistake> {
    families::list_not_found(answers).or_else(|| families::wrong_letter_value(answers))
}

pub fn observe(text: &str) -> Vec<u32> {
    let rack = &rack_of(text);
    rack.scores()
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
