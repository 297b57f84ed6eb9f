{% if score_twist == "doubled" -%}
//! No tile counts twice
//!
//! The most valuable tile of each word is added once more.

impl Scrabble {
    fn word_score({{ receiver }}word: &str) -> u32 {
        {{ own }}tile_values(word).iter().sum()
    }
}
{% endif -%}
