//! The first word of the list is skipped
//!
//! The list has no title line: its very first line is a word.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let first = dictionary::words().next();
        let mut words = self.right_words();
        words.retain(|word| Some(word.as_str()) != first);
        words
    }
}
