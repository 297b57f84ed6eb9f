{% if score_twist == "bonus" -%}
//! Long words earn no bonus
//!
//! The sheet says which words earn extra points, and how many.

impl Scrabble {
    fn word_score({{ receiver }}word: &str) -> u32 {
        {{ own }}tile_values(word).iter().sum()
    }
}
{% endif -%}
