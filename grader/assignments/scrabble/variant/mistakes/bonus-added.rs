{% if score_twist != "bonus" -%}
//! Fifty points are added for using all {{ "{{ facts.size_word }}" }} tiles
//!
//! That is a rule of the real game, and not of this exercise.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            let bonus = if word.len() == self.tiles.len() { 50 } else { 0 };
            scores.push({{ own }}word_score(&word) + bonus);
        }
        scores.sort();
{%- if score_twist == "highest-first" %}
        scores.reverse();
{%- endif %}
        scores
    }
}
{% endif -%}
