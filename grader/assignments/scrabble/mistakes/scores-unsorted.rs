//! The scores are left in the order of their words
//!
//! The right scores are there, but they must go from lowest to highest.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        self.words().iter().map(|word| word.chars().map(Self::letter_value).sum::<u32>()).collect()
    }
}
