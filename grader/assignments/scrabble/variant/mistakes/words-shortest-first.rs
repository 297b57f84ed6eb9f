{% if word_twist == "longest-first" -%}
//! The shortest words come first
//!
//! The longest words come first. Sorting by length puts the smallest number first.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.sort_by_key(String::len);
        words
    }
}
{% endif -%}
