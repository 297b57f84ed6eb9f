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
        let mut items = vec![];
        for _ in 0..7 {
            items.push(Tile::new());
        }
        Self::with_tiles(&items).unwrap()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        if found != 7 { return Err(TileCountError { found }); }

        let tiles: [Tile; 7] = tiles.to_vec().try_into().expect("should be 7");
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let parts: Vec<String> = self.tiles.iter().map(|item| item.letter().to_string()).collect();
        parts.join("")
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        /* ---------- filter the word list ---------- */
        let rack = self.letters();
        let mut results = vec![];

        dictionary::words().for_each(|word| {
            // enough copies of every letter?
            let is_match = word.chars().all(|c| word.matches(c).count() <= rack.matches(c).count());
            if is_match { results.push(word.to_string()); }
        });

        results
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        /* ---------- words -> points ---------- */
        let mut results = vec![];

        self.words().iter().for_each(|word| {
            let pts: u32 = word.chars().map(|c| Self::letter_value(c)).sum();
            results.push(pts);
        });

        // low to high, no repeats
        results.sort();
        results.dedup();
        results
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
        /* ---------- sort copies + compare ---------- */
        let mut first = self.tiles.clone();
        let mut second = other.tiles.clone();
        first.sort_by_key(|item| item.letter());
        second.sort_by_key(|item| item.letter());

        first == second
    }
}
