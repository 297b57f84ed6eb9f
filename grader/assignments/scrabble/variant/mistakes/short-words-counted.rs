{% if word_twist == "shortest" -%}
//! Words that are too short are counted
//!
//! The list has words that this game does not allow. The sheet says how long a word must be.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        dictionary::words().filter(|word| self.has_tiles_for(word)).map(String::from).collect()
    }
}
{% endif -%}
