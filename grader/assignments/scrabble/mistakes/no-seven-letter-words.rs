//! {{ facts.size_word | capitalize }}-letter words are missed
//!
//! A word may use every tile. Look at each comparison with the rack's length, and at what happens
//! when no tile is left.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.retain(|word| word.len() < self.tiles.len());
        words
    }
}
