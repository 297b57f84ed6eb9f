//! Tests 3 and 4: `==` and `!=` on racks.

use grader::{Case, Random};
use scrabble::{Scrabble, Tile, TileCountError};

use crate::questions::Question;
use crate::{published, suite};

pub fn equal(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 3, |question| matches!(question, Question::Equality(..)))
}

pub fn unequal(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 4, |_| true)
}

pub fn check_3(_: &mut Random) -> Vec<Case> {
    published::cases(3)
}

pub fn check_4(_: &mut Random) -> Vec<Case> {
    published::cases(4)
}

pub fn observe(one: &str, other: &str) -> bool {
    let (first, second) = (rack_of(one), rack_of(other));
    let (forwards, backwards, differ) = (first == second, second == first, first != second);
    assert!(forwards == backwards, "`==` gives {forwards}, but {backwards} the other way round");
    assert!(forwards != differ, "`==` gives {forwards}, and `!=` gives {differ} too");
    if one == other {
        let same_rack = &first;
        let itself = first == *same_rack;
        assert!(forwards == itself, "`==` gives {forwards}, but {itself} for one rack and itself");
    }
    forwards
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
