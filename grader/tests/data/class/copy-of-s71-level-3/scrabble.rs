//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        tally(&rhs.letters()) == tally(&self.letters())
    }
}

impl Scrabble {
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

    // Works out what an entry is worth.
    fn value_of(entry: &str) -> u32 {
        let mut sum = 0;
        for ch in entry.chars() { sum += Self::letter_value(ch); }
        sum
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles
            .iter()
            .map(|t| t.letter())
            .collect()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        match <[Tile; 7]>::try_from(given) {
            // wrong size
            Err(_) => Err(TileCountError { found: given.len() }),
            Ok(seven) => Ok(Scrabble { tiles: seven }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let hand = [(); 7].map(|_| Tile::new());

        Scrabble { tiles: hand }
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut values: Vec<u32> = self
            .words()
            .iter()
            .map(|entry| Self::value_of(entry))
            .collect();

        values.sort(); // ascending order is required
        values
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Compare the tally of each entry against the tally of the hand.
        let mut results = Vec::new();
        let available = tally(&self.letters());
        for entry in dictionary::words() {
            if entry.len() > 7 { continue; }
            let required = tally(entry);
            let fits = required.iter().all(|(ch, amount)| {
                available.get(ch).unwrap_or(&0) >= amount
            });
            if fits { results.push(entry.to_string()); }
        }
        results
    }
}

// Frequency table for a string.
fn tally(input: &str) -> HashMap<char, u32> {
    let mut table = HashMap::new();

    for ch in input.chars() {
        *table.entry(ch).or_insert(0) += 1;
    }

    table
}
