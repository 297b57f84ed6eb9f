//! Test 8: the scores of a rack whose words have been asked for, as in the public checks.

use grader::{Case, Random};
use scrabble::{Scrabble, Tile, TileCountError};

use crate::questions::Question;
use crate::suite;

pub fn inputs(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 8, |question| matches!(question, Question::ScoresAfterWords(_)))
}

pub fn observe(text: &str) -> Vec<u32> {
    let mut tiles: Vec<Tile> = Vec::new();
    for letter in text.chars() {
        tiles.push(Tile::with_letter(letter));
    }
    let made: Result<Scrabble, TileCountError> = Scrabble::with_tiles(&tiles);
    let Ok(rack) = &made else {
        panic!("`Scrabble::with_tiles` refused a full rack, so there was none to test");
    };
    // A fault in `words` alone is for tests 5 and 6 to find.
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| rack.words()));
    rack.scores()
}
