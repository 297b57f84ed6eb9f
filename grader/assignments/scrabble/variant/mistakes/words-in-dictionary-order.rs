{% if word_twist == "longest-first" -%}
//! The words are left in the list's order
//!
//! The longest words come first. Only those of one length are in dictionary order.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.sort();
        words
    }
}
{% endif -%}
