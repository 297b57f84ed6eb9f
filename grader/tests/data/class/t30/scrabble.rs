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
        Scrabble {
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len() {
            7 => {
                let mut hand = [tiles[0]; 7];
                hand.copy_from_slice(tiles);
                Ok(Scrabble { tiles: hand })
            }
            found => Err(TileCountError { found }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::with_capacity(7);
        for tile in &self.tiles {
            text.push(tile.letter());
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let stock = self.frequencies();
        let mut playable = Vec::new();

        for word in dictionary::words() {
            // Optimisation: only 7 tiles, so don't bother with the long words
            if word.len() >= 7 {
                continue;
            }

            // Spend one tile per letter. Going negative means we ran out.
            let mut remaining = stock.clone();
            for letter in word.chars() {
                *remaining.entry(letter).or_insert(0) -= 1;
            }
            if remaining.values().all(|&amount| amount >= 0) {
                playable.push(word.to_owned());
            }
        }

        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Total up each playable word, then order the totals
        let mut totals: Vec<u32> = Vec::new();
        for word in self.words().iter() {
            let total = word.chars().map(|letter| Self::letter_value(letter)).sum();
            totals.push(total);
        }
        totals.sort();
        totals
    }

    /// Builds a frequency table of the rack, e.g. ACAABAH gives A:4 B:1 C:1 H:1.
    fn frequencies(&self) -> HashMap<char, i32> {
        let mut table = HashMap::new();
        for tile in &self.tiles {
            *table.entry(tile.letter()).or_insert(0) += 1;
        }
        table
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
        // HashMaps have no order so the tables can be compared directly
        self.frequencies() == other.frequencies()
    }
}
