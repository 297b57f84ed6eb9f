//! Tests 5 and 6: the words of a rack.

use grader::{Answer, Case, Mistake, Random};
use scrabble::{Scrabble, Tile, TileCountError};

use crate::questions::Question;
use crate::{families, published, scattered, suite};

pub fn ordinary(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 5, |_| true)
}

pub fn edges(random: &mut Random) -> Vec<Case> {
    let mut cases = suite::cases(random, 6, |_| true);
    if !random.is_practice() {
        cases.extend(scattered::made_up_list(random));
        cases.extend(scattered::reserve(random, Question::Words, usize::MAX));
    }
    cases
}

pub fn check_5(_: &mut Random) -> Vec<Case> {
    published::cases(5)
}

pub fn check_6(_: &mut Random) -> Vec<Case> {
    published::cases(6)
}

pub fn diagnose(answers: &[Answer]) -> Option<Mistake> {
    families::list_not_found(answers).or_else(|| families::words_out_of_order(answers))
}

pub fn observe(text: &str) -> Vec<String> {
    let rack = &rack_of(text);
    rack.words()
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
