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
        // draw 7 times, then turn the vec into an array
        let mut drawn = Vec::new();
        for _ in 0..7 {
            drawn.push(Tile::new());
        }
        Self::with_tiles(&drawn).unwrap()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // has to be exactly 7
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut rack = [Tile::with_letter(' '); 7];
        rack.copy_from_slice(tiles);
        Ok(Scrabble { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for tile in self.tiles.iter() {
            text.push(tile.letter());
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack_counts = count_letters(&self.letters());
        let mut playable = Vec::new();

        for word in dictionary::words() {
            // too long to ever fit (this made it a lot faster)
            if word.len() > 7 {
                continue;
            }

            // check we have at least as many of each letter as the word needs
            let mut enough = true;
            for (letter, needed) in count_letters(&word) {
                let have = *rack_counts.get(&letter).unwrap_or(&0);
                if have < needed {
                    enough = false;
                }
            }

            if enough {
                playable.push(word.to_string());
            }
        }
        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut all_scores = Vec::new();
        for word in self.words() {
            // a word is worth all its letters added together
            let mut points = 0;
            for letter in word.chars() {
                points += Self::letter_value(letter);
            }
            all_scores.push(points);
        }
        // smallest to biggest
        all_scores.sort();
        all_scores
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
        // hashmaps have no order so they can be compared directly
        count_letters(&self.letters()) == count_letters(&other.letters())
    }
}

// Counts how many times each letter appears, like Counter in python.
// e.g. "AAH" gives {A: 2, H: 1}
fn count_letters(text: &str) -> HashMap<char, u32> {
    let mut counts = HashMap::new();
    for letter in text.chars() {
        *counts.entry(letter).or_insert(0) += 1;
    }
    counts
}
