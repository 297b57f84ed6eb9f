//! One tile and the letter on it.

#![allow(dead_code, unused_imports, unused_variables)]

use rand::RngExt;

/// A tile from the bag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    letter: char,
}

impl Tile {
    /// Makes a tile with the letter of your choice, stored just as it is given.
    pub fn with_letter(glyph: char) -> Self {
        Self { letter: glyph }
    }

    /// Returns the tile's letter.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Picks one of the letters A to Z, all with the same chance. (Provided.)
    fn generate_letter() -> char {
        rand::rng().random_range('A'..='Z')
    }

    /// Takes a tile from the bag, so its letter is random.
    pub fn new() -> Self {
        Self::with_letter(Self::generate_letter())
    }

    // compares the faces of two tiles
    fn same_face(&self, second: &Tile) -> bool {
        self.letter == second.letter
    }
}
