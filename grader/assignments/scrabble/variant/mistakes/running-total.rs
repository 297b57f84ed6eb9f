//! Each word's score is added to the one before
//!
//! Where is your total set back to zero?

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut total = 0;
        let mut scores = Vec::new();
        for word in self.words() {
            total += {{ own }}word_score(&word);
            scores.push(total);
        }
{%- if score_twist == "highest-first" %}
        scores.reverse();
{%- endif %}
        scores
    }
}
