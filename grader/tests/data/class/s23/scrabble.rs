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
        let mut tiles = [Tile::with_letter('A'); 7];
        // overwrite each placeholder with a random tile
        for i in 0..7 {
            tiles[i] = Tile::new();
        }
        Self { tiles }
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
        Ok(Self {
            tiles: tiles.try_into().unwrap(),
        })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut result = String::new();
        for tile in self.tiles {
            result.push(tile.letter());
        }
        result
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack_counts = Self::counter(&self.letters());
        let mut result = Vec::new();

        for word in dictionary::words() {
            if word.len() > 7 {
                continue;
            }
            // the word is ok if we have at least as many of each letter as it needs
            let mut possible = true;
            for (letter, needed) in Self::counter(&word) {
                if needed > *rack_counts.get(&letter).unwrap_or(&0) {
                    possible = false;
                    break;
                }
            }
            if possible {
                result.push(word.to_string());
            }
        }
        result
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            // add up the letters in this word
            let score: u32 = word.chars().map(|c| Self::letter_value(c)).sum();
            scores.push(score);
        }
        scores.sort();
        scores
    }

    /// Counts how often each letter appears, like collections.Counter in Python.
    fn counter(text: &str) -> HashMap<char, u32> {
        let mut counts = HashMap::new();
        for letter in text.chars() {
            *counts.entry(letter).or_insert(0) += 1;
        }
        counts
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
        Self::counter(&self.letters()) == Self::counter(&other.letters())
    }
}
