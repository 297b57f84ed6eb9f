{% if word_twist == "blank" -%}
//! One blank stands for several letters of a word
//!
//! A blank is a tile like any other: once it is in the word, it cannot be used again.

impl Scrabble {
    fn has_tiles_for(&self, word: &str) -> bool {
        word.len() <= self.tiles.len()
            && (self.letters().contains(BLANK) || self.right_has_tiles_for(word))
    }
}
{% endif -%}
