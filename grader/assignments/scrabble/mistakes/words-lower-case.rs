//! The words come back in lower case
//!
//! Return each word as the list has it.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        self.right_words().iter().map(|word| word.to_lowercase()).collect()
    }
}
