//! `Board::words`, on legal plays.

use grader::{Case, Random};
use scrabble_board::{Board, PlayError, RACK_SIZE, tiles};

use crate::layouts;
use crate::positions::{Letters, enough, laid_out, word_made_twice};

pub fn observe(on_board: &str, play: &str) -> Result<Vec<String>, PlayError> {
    Board::with_tiles(&tiles(on_board)).words(&tiles(play))
}

pub fn inputs(random: &mut Random) -> Vec<Case> {
    let mut cases = enough(random, 0.1, |random, position| {
        let count = random.range(1..=RACK_SIZE);
        let mut play = position.legal_play(random, count)?;
        if random.chance(0.3) {
            random.shuffle(&mut play);
        }
        Some(position.case("words", &play).about("a legal play"))
    });
    let long_words = layouts::on_word_premiums(random);
    for layouts in [
        layouts::reaching_an_edge(),
        layouts::crossing_at_an_edge(),
        long_words,
    ] {
        let letters = Letters::with_blanks(0.1);
        cases.extend(laid_out(
            random,
            letters,
            layouts,
            "words",
            "a word that reaches an edge",
        ));
    }
    cases.extend(word_made_twice(random, "words"));
    cases
}
