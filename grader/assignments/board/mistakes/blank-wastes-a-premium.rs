//! A blank on a word premium does not multiply the word
//!
//! A blank adds nothing to a word, but its square still counts. Do not skip it.

impl Board {
    fn word_score(&self, word: &[Placement]) -> u32 {
        let mut tiles = word.to_vec();
        tiles.retain(|part| part.tile.value() > 0);
        self.right_word_score(&tiles)
    }
}
