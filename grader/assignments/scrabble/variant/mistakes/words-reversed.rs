{% if word_twist == "longest-first" -%}
//! Words of one length are in reverse order
//!
//! Turning the whole list round also turns round the words of each length.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.sort_by_key(String::len);
        words.reverse();
        words
    }
}
{% endif -%}
