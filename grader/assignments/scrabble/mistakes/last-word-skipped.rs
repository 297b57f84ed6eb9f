//! The last word of the list is skipped
//!
//! Check where your loop over the list ends. The last line has no line break after it.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let last = dictionary::words().last();
        let mut words = self.right_words();
        words.retain(|word| Some(word.as_str()) != last);
        words
    }
}
