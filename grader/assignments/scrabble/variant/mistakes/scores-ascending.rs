{% if score_twist == "highest-first" -%}
//! The scores go from lowest to highest
//!
//! In this game the highest comes first.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = self.right_scores();
        scores.sort();
        scores
    }
}
{% endif -%}
