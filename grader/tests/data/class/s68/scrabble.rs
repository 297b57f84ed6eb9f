//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // Start with placeholder tiles and copy the real ones over them.
        let mut rack = [Tile::with_letter('A'); 7];
        rack.copy_from_slice(tiles);
        Ok(Self { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in &self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // The dictionary is already in order, so the result does not need sorting.
        let mut found_words = Vec::new();
        for word in dictionary::words() {
            if word.len() <= 7 && self.can_make(word) {
                found_words.push(word.to_string());
            }
        }
        found_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Add up the letters of each word, then sort the totals.
        let mut scores = Vec::new();
        for word in self.words() {
            let score: u32 = word.chars().map(Self::letter_value).sum();
            scores.push(score);
        }
        scores.sort();
        scores
    }

    /// Checks if a word can be made, taking each tile away once it has been used.
    fn can_make(&self, word: &str) -> bool {
        let mut remaining: Vec<char> = self.letters().chars().collect();
        for letter in word.chars() {
            match remaining.iter().position(|&tile| tile == letter) {
                Some(index) => {
                    remaining.remove(index);
                }
                None => return false,
            }
        }
        true
    }

    /// Returns the value of a letter from A to Z, and 0 for anything else. (Provided.)
    fn letter_value(letter: char) -> u32 {
        match letter {
            'A' | 'E' | 'I' | 'L' | 'N' | 'O' | 'R' | 'S' | 'T' | 'U' => 1,
            'D' | 'G' => 2,
            'B' | 'C' | 'M' | 'P' => 3,
            'F' | 'H' | 'V' | 'W' | 'Y' => 4,
            'K' => 5,
            'J' | 'X' => 8,
            'Q' | 'Z' => 10,
            _ => 0,
        }
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        // Sorting both racks takes the order out of it.
        let mut mine: Vec<char> = self.letters().chars().collect();
        let mut theirs: Vec<char> = other.letters().chars().collect();
        mine.sort();
        theirs.sort();
        mine == theirs
    }
}
