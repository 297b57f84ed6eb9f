//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut drawn = Vec::new();
        for _ in 0..7 {
            drawn.push(Tile::new());
        }
        // Safe to unwrap because we just drew exactly seven.
        Self::with_tiles(&drawn).unwrap()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        if found != 7 {
            return Err(TileCountError { found });
        }
        Ok(Self {
            tiles: [
                tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
            ],
        })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::with_capacity(7);
        for tile in self.tiles.iter() {
            text.push(tile.letter());
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Try every dictionary word against the rack and keep the ones that fit.
        let mut playable: Vec<String> = Vec::new();
        for word in dictionary::words() {
            if self.has_tiles_for(word) {
                playable.push(String::from(word));
            }
        }
        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Work out each word's points, then put them in order.
        let words = self.words();
        let mut all_points: Vec<u32> = Vec::with_capacity(words.len());
        for word in &words {
            let mut points = 0;
            for ch in word.chars() {
                points += Self::letter_value(ch);
            }
            all_points.push(points);
        }
        all_points.sort();
        all_points
    }

    /// Returns true if there is a separate tile for every letter of the word.
    /// Tiles are removed from a copy of the rack so they can't be used again.
    fn has_tiles_for(&self, word: &str) -> bool {
        let mut remaining = self.tiles.to_vec();
        for ch in word.chars() {
            if let Some(index) = remaining.iter().position(|t| t.letter() == ch) {
                remaining.remove(index);
            } else {
                return false;
            }
        }
        true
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
        // Both racks have seven tiles, so if we can spell all of the other rack they match.
        self.has_tiles_for(&other.letters())
    }
}
