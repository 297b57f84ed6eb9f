//! Two-letter words are missed
//!
//! Every word in the list counts, however short.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.retain(|word| word.len() > 2);
        words
    }
}
