//! There is more than the letters in the text
//!
//! The result is {{ facts.size_word }} characters, with no spaces, commas or brackets.

impl Scrabble {
    pub fn letters(&self) -> String {
        let letters: Vec<String> = self.right_letters().chars().map(String::from).collect();
        letters.join(",")
    }
}
