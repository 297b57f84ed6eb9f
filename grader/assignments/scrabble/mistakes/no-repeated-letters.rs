//! Words with a repeated letter are missed
//!
//! With two of a letter on the rack, a word may use both. Using one must not take away the other.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.retain(|word| word.chars().all(|letter| word.matches(letter).count() == 1));
        words
    }
}
