//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

const RACK_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles: [Tile; RACK_SIZE] = [Tile::with_letter('A'); RACK_SIZE];
        // Replace every placeholder with a random tile
        for i in 0..RACK_SIZE {
            tiles[i] = Tile::new();
        }
        return Scrabble { tiles: tiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Validate the input first
        if tiles.len() != RACK_SIZE {
            return Err(TileCountError { found: tiles.len() });
        }

        let mut copy: [Tile; RACK_SIZE] = [tiles[0]; RACK_SIZE];
        for i in 0..RACK_SIZE {
            copy[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: copy });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut builder: String = String::new();
        for tile in self.tiles {
            builder.push(tile.letter());
        }
        return builder;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack_map: HashMap<char, i32> = Self::get_frequency_map(&self.letters());
        let mut result: Vec<String> = Vec::new();

        for word in dictionary::words() {
            if word.len() > RACK_SIZE {
                continue;
            }

            // The word is valid unless it needs more of a letter than we own
            let mut is_valid: bool = true;
            for (key, value) in Self::get_frequency_map(word) {
                if !rack_map.contains_key(&key) || rack_map[&key] < value {
                    is_valid = false;
                }
            }
            if is_valid {
                result.push(word.to_string());
            }
        }
        return result;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut result: Vec<u32> = Vec::new();
        // Total up each word, then sort ascending
        for word in self.words() {
            let mut total: u32 = 0;
            for character in word.chars() {
                total += Self::letter_value(character);
            }
            result.push(total);
        }
        result.sort();
        return result;
    }

    /**
     * Counts how often each letter occurs.
     * @param text the letters to count
     * @return a map from letter to number of occurrences
     */
    fn get_frequency_map(text: &str) -> HashMap<char, i32> {
        let mut map: HashMap<char, i32> = HashMap::new();
        for character in text.chars() {
            let count: i32 = *map.get(&character).unwrap_or(&0);
            map.insert(character, count + 1);
        }
        return map;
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
        let this_map = Self::get_frequency_map(&self.letters());
        let other_map = Self::get_frequency_map(&other.letters());
        return this_map == other_map;
    }
}
