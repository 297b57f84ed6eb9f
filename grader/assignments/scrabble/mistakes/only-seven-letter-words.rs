//! Only words that use every tile are found
//!
//! A word need not use all {{ facts.size_word }} tiles.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.retain(|word| word.len() == self.tiles.len());
        words
    }
}
