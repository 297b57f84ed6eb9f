{% if word_twist == "blank" -%}
//! A blank is never used
//!
//! When no tile with a letter is left, a blank can take its place.

impl Scrabble {
    fn has_tiles_for(&self, word: &str) -> bool {
        let letters = self.letters();
        word.chars().all(|letter| word.matches(letter).count() <= letters.matches(letter).count())
    }
}
{% endif -%}
