//! One tile and the letter on it.

#![allow(dead_code, unused_imports, unused_variables)]

use rand::RngExt;

/// A tile from the bag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    letter: char,
}

impl Tile {
    /// Shared by both constructors.
    fn holding(face: char) -> Self {
        Tile { letter: face }
    }

    /// Whether this is a blank.
    fn is_blank(&self) -> bool {
        self.letter == ' '
    }

    /// Returns the tile's letter.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Takes a tile from the bag, so its letter is random.
    pub fn new() -> Self {
        Tile::holding(Tile::generate_letter())
    }

    /// Makes a tile with the letter of your choice, stored just as it is given.
    pub fn with_letter(face: char) -> Self {
        Tile::holding(face)
    }

    /// Picks one of the letters A to Z, all with the same chance. (Provided.)
    fn generate_letter() -> char {
        rand::rng().random_range('A'..='Z')
    }
}
