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
        for tile in &mut tiles {
            *tile = Tile::new();
        }
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // try_into only works if the slice is the same length as the array
        match tiles.try_into() {
            Ok(array) => Ok(Self { tiles: array }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack_counts = Self::count_letters(&self.letters());
        let mut words = Vec::new();

        for word in dictionary::words() {
            // skip long words because counting all of them was slow
            if word.len() > 7 {
                continue;
            }

            // we need at least as many of each letter as the word has
            let mut enough = true;
            for (letter, needed) in Self::count_letters(&word) {
                let have = rack_counts.get(&letter).copied().unwrap_or(0);
                if have < needed {
                    enough = false;
                }
            }

            if enough {
                words.push(word.to_string());
            }
        }

        words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            let score: u32 = word.chars().map(|c| Self::letter_value(c)).sum();
            scores.push(score);
        }
        scores.sort();
        scores
    }

    /// Counts how many of each letter there are (like the word counter in chapter 8 of the book).
    fn count_letters(text: &str) -> HashMap<char, u32> {
        let mut map = HashMap::new();
        for letter in text.chars() {
            let count = map.entry(letter).or_insert(0);
            *count += 1;
        }
        map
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
        // hash maps have no order so this ignores the order of the tiles
        Self::count_letters(&self.letters()) == Self::count_letters(&other.letters())
    }
}
