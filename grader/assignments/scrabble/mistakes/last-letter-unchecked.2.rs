//! A word's last letter is never checked
//!
//! Check where your loop over the word's letters ends.

impl Scrabble {
    fn has_tiles_for(&self, word: &str) -> bool {
        word.len() <= self.tiles.len() && self.right_has_tiles_for(&word[..word.len() - 1])
    }
}
