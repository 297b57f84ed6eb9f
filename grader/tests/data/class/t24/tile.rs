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
        // Hint: You must get the letter from `Self::generate_letter()`.
        let c = Self::generate_letter();
        Self { letter: c }
    }

    /// Makes a tile with the letter of your choice, stored just as it is given.
    pub fn with_letter(letter: char) -> Self {
        // Hint: Start here. A struct is made by giving each of its fields a value.
        Self { letter }
    }

    /// Returns the tile's letter.
    pub fn letter(&self) -> char {
        // Hint: A method reaches the fields of its struct through `self`.
        return self.letter
    }

    /// Picks one of the letters A to Z, all with the same chance. (Provided.)
    fn generate_letter() -> char {
        rand::rng().random_range('A'..='Z')
    }
}
