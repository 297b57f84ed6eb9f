//! Test 3: comparing two racks leaves both as they were.

use grader::{Case, Random};
use scrabble::{Scrabble, Tile, TileCountError};

use crate::questions::Question;
use crate::suite;

pub fn inputs(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 3, |question| matches!(question, Question::Unchanged(..)))
}

pub fn observe(one: &str, other: &str) -> (String, String) {
    let (first, second) = (&rack_of(one), &rack_of(other));
    let is_readable = || first.letters() == one && second.letters() == other;
    let Ok(true) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(is_readable)) else {
        // A fault in `letters` is for test 1 to find.
        return (String::from(one), String::from(other));
    };
    let _: bool = *first == *second;
    (first.letters(), second.letters())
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
