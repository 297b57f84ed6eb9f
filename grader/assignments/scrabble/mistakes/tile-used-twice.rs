//! A tile is used more than once in a word
//!
//! Finding a letter on the rack is not enough: once a tile is in the word, it cannot be used again.

impl Scrabble {
    fn has_tiles_for(&self, word: &str) -> bool {
        word.chars().all(|letter| self.right_has_tiles_for(letter.encode_utf8(&mut [0; 4])))
    }
}
