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
        // overwrite the placeholders so every slot gets its own draw
        for tile in tiles.iter_mut() {
            *tile = Tile::new();
        }
        Scrabble { tiles }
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
        rack.copy_from_slice(tiles);
        Ok(Scrabble { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut result = String::new();
        for tile in &self.tiles {
            result.push(tile.letter());
        }
        result
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let available = count_letters(&self.letters());
        let mut found = Vec::new();

        for word in dictionary::words() {
            // no point counting words that are longer than the rack
            if word.len() > 7 {
                continue;
            }
            // the word works if we hold at least as many of each letter as it needs
            let needed = count_letters(word);
            let enough = needed
                .iter()
                .all(|(letter, count)| available.get(letter).unwrap_or(&0) >= count);
            if enough {
                found.push(word.to_string());
            }
        }
        found
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            // total up this word one letter at a time
            let mut total = 0;
            for letter in word.chars() {
                total += Self::letter_value(letter);
            }
            scores.push(total);
        }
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
        // same frequency table means same tiles
        count_letters(&self.letters()) == count_letters(&other.letters())
    }
}

/// Builds a table of how many times each letter appears in `text`.
fn count_letters(text: &str) -> HashMap<char, u32> {
    let mut counts = HashMap::new();
    for letter in text.chars() {
        *counts.entry(letter).or_insert(0) += 1;
    }
    counts
}
