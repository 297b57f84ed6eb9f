//! `Board::words`, on legal plays.

use grader::{Case, Random};
use scrabble_board::{Board, PlayError, RACK_SIZE, tiles};

use crate::positions::enough;

pub fn observe(on_board: &str, play: &str) -> Result<Vec<String>, PlayError> {
    Board::with_tiles(&tiles(on_board)).words(&tiles(play))
}

pub fn inputs(random: &mut Random) -> Vec<Case> {
    enough(random, 0.1, |random, position| {
        let count = random.range(1..=RACK_SIZE);
        let mut play = position.legal_play(random, count)?;
        if random.chance(0.3) {
            random.shuffle(&mut play);
        }
        Some(position.case("words", &play).about("a legal play"))
    })
}
