//! The letters come back in reverse
//!
//! Check at which end each new letter is added, and from which end the tiles are taken.

impl Scrabble {
    pub fn letters(&self) -> String {
        self.right_letters().chars().rev().collect()
    }
}
