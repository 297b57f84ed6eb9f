//! The words are ordered by length
//!
//! Dictionary order puts ABLE before AT. Which order is the list in already?

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        words
    }
}
