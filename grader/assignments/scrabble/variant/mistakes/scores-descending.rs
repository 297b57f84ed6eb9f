{% if score_twist != "highest-first" -%}
//! The scores go from highest to lowest
//!
//! Ascending means that the lowest comes first.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = self.right_scores();
        scores.reverse();
        scores
    }
}
{% endif -%}
