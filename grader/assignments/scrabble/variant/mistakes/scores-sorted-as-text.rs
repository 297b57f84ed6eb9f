//! The scores are sorted as text
//!
//! As text, "10" comes before "2". Sort them while they are numbers.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = self.right_scores();
        scores.sort_by_key(u32::to_string);
{%- if score_twist == "highest-first" %}
        scores.reverse();
{%- endif %}
        scores
    }
}
