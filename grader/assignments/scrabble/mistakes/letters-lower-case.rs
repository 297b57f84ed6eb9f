//! The letters come back in lower case
//!
//! A tile keeps its letter just as it was given.

impl Scrabble {
    pub fn letters(&self) -> String {
        self.right_letters().to_lowercase()
    }
}
