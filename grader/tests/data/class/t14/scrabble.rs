//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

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
        match tiles.try_into() {
            Ok(rack) => Ok(Self { tiles: rack }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // A word is playable when it never needs more copies of a letter than we hold.
        let available = counter(&self.letters());
        dictionary::words()
            .filter(|word| word.len() <= self.tiles.len())
            .filter(|word| {
                counter(word)
                    .iter()
                    .all(|(letter, needed)| needed <= available.get(letter).unwrap_or(&0))
            })
            .map(|word| word.to_string())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Map each word to the sum of its letter values, then sort ascending.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort();
        scores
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
        // HashMaps have no order, so this compares only the letter frequencies.
        counter(&self.letters()) == counter(&other.letters())
    }
}

/// Maps each letter to how often it appears (same idea as Python's collections.Counter).
fn counter(text: &str) -> HashMap<char, u32> {
    let mut frequencies = HashMap::new();
    for letter in text.chars() {
        *frequencies.entry(letter).or_insert(0) += 1;
    }
    frequencies
}
