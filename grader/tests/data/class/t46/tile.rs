//! One tile and the letter on it.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use rand::RngExt;

/// A tile from the bag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    letter: char,
}

impl Tile {
    /// Takes a tile from the bag, so its letter is random.
    pub fn new() -> Self {
        let c = Self::generate_letter();
        Self { letter: c }
    }

    /// Makes a tile with the letter of your choice, stored just as it is given.
    pub fn with_letter(letter: char) -> Self {
        Self { letter: letter }
    }

    /// Returns the tile's letter.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Picks one of the letters A to Z, all with the same chance. (Provided.)
    fn generate_letter() -> char {
        rand::rng().random_range('A'..='Z')
    }
}
