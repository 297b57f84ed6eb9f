//! There is more than the letters in the text
//!
//! The result is {{ facts.size_word }} characters, with no spaces, commas or brackets.

impl Scrabble {
    pub fn letters(&self) -> String {
        format!("{:?}", self.right_letters().chars().collect::<Vec<char>>())
    }
}
