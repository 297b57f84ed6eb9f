{% if word_twist == "shortest" -%}
//! Words that are only just long enough are missed
//!
//! A word with exactly the least number of letters counts. Look at your comparison with that
//! number.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.retain(|word| word.len() > SHORTEST_WORD);
        words
    }
}
{% endif -%}
