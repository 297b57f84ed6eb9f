//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles = [Tile::new(); 7];
        // the line above repeats one tile, so draw the other six again
        for i in 1..7 {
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
        let mut rack = [tiles[0]; 7];
        for (i, tile) in tiles.iter().enumerate() {
            rack[i] = *tile;
        }
        Ok(Self { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // A word works if it never needs more of a letter than the rack has.
        let have = counter(&self.letters());
        let mut result = Vec::new();
        for word in dictionary::words() {
            if word.len() > 7 {
                continue;
            }
            let need = counter(word);
            if is_subset(&need, &have) {
                result.append(&mut vec![word.to_string()]);
            }
        }
        result
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Sum the letter values of each word, then sort ascending.
        let mut result = Vec::new();
        for word in self.words() {
            let score: u32 = word.chars().map(|ch| Self::letter_value(ch)).sum();
            result.push(score);
        }
        result.sort();
        result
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

/// Counts how often each letter appears, like collections.Counter in Python.
fn counter(text: &str) -> HashMap<char, u32> {
    let mut counts = HashMap::new();
    for ch in text.chars() {
        *counts.entry(ch).or_insert(0) += 1;
    }
    counts
}

/// True if `have` holds at least as many of every letter as `need`.
fn is_subset(need: &HashMap<char, u32>, have: &HashMap<char, u32>) -> bool {
    for (letter, amount) in need {
        let available = have.get(letter).unwrap_or(&0);
        if amount > available {
            return false;
        }
    }
    true
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        // Maps have no order, so only the counts are compared.
        counter(&self.letters()) == counter(&other.letters())
    }
}
