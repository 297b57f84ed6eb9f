{% if word_twist == "blank" -%}
//! A blank scores as the letter that it stands for
//!
//! A blank is worth nothing. Work out which letters of the word have a tile of their own.

impl Scrabble {
    fn tile_values(&self, word: &str) -> Vec<u32> {
        word.chars().map(Self::letter_value).collect()
    }
}
{% endif -%}
