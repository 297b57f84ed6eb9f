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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let mut tiles = [Tile::with_letter(' '); 7];
        for tile in tiles.iter_mut() {
            *tile = Tile::new();
        }
        return Self { tiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let found = tiles.len();
        if found != 7 {
            return Err(TileCountError { found });
        }
        let mut hand = [Tile::with_letter(' '); 7];
        for i in 0..found {
            hand[i] = tiles[i].clone();
        }
        return Ok(Self { tiles: hand });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        return self.tiles.map(|tile| tile.letter()).iter().collect();
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut results: Vec<String> = Vec::new();
        let hand = self.get_letter_map();
        for word in dictionary::words() {
            let mut remaining = hand.clone();
            let is_valid = word.chars().all(|letter| match remaining.get_mut(&letter) {
                Some(count) => {
                    *count -= 1;
                    *count >= 0
                }
                None => false,
            });
            if is_valid && !results.contains(&word.to_string()) {
                results.push(word.to_string());
            }
        }
        return results;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut results: Vec<u32> = Vec::new();
        self.words().iter().for_each(|word| {
            let mut total = 0;
            word.chars()
                .for_each(|letter| total += Self::letter_value(letter));
            results.push(total);
        });
        results.sort();
        return results;
    }

    fn get_letter_map(&self) -> HashMap<char, i32> {
        let mut map = HashMap::new();
        for tile in self.tiles {
            let current = map.get(&tile.letter()).copied().unwrap_or(0);
            map.insert(tile.letter(), current + 1);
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        return self.get_letter_map() == other.get_letter_map();
    }
}
