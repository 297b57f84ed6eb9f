//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, second: &Self) -> bool {
        Self::frequencies(&second.letters())
            == Self::frequencies(&self.letters())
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

    // Builds a table of character -> number of occurrences.
    fn frequencies(source: &str) -> HashMap<char, u32> {
        let mut table = HashMap::new();
        for ch in source.chars() { *table.entry(ch).or_insert(0) += 1; }
        table
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::new();
        for piece in self.tiles { joined.push(piece.letter()); }
        joined
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut all_points = Vec::new();

        for entry in self.words() {
            let points: u32 = entry
                .chars()
                .map(|ch| Self::letter_value(ch))
                .sum();
            all_points.push(points);
        }

        all_points.sort(); // cheapest word goes first
        all_points
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut matches = Vec::new();
        let in_hand = Self::frequencies(&self.letters());
        for entry in dictionary::words() {
            let mut enough = true;
            if entry.len() > 7 { continue; }

            for (ch, amount) in Self::frequencies(&entry) {
                // being short of any one character rules it out
                if amount > *in_hand.get(&ch).unwrap_or(&0) { enough = false; break; }
            }

            if enough { matches.push(entry.to_string()); }
        }

        matches
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(pieces: &[Tile]) -> Result<Self, TileCountError> {
        if pieces.len() != 7 {
            return Err(TileCountError {
                found: pieces.len(),
            });
        }

        Ok(Self { tiles: pieces.try_into().unwrap() })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::with_letter('A'); 7]; // the As get replaced
        for pos in 0..7 { hand[pos] = Tile::new(); }

        Self { tiles: hand }
    }
}
