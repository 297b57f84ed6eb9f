//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashSet;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles = [(); 7].map(|_| Tile::new());
        Self { tiles }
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
        let mut rack = Self::new();
        rack.tiles.copy_from_slice(tiles);
        Ok(rack)
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        String::from_iter(self.tiles.map(|t| t.letter()))
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // There are only 2^7 = 128 subsets of the rack. Write each in a canonical
        // form (alphabetical). Then a word is spellable iff its own canonical form
        // is one of those.
        let mut subsets = vec![String::new()];
        for letter in canonical(&self.letters()).chars() {
            // each tile is either in or out, so the list doubles every time
            for mut subset in subsets.clone() {
                subset.push(letter);
                subsets.push(subset);
            }
        }
        let power_set: HashSet<String> = subsets.into_iter().collect();

        let mut solutions = Vec::new();
        for word in dictionary::words() {
            if word.len() <= 7 && power_set.contains(&canonical(word)) {
                solutions.push(word.to_owned());
            }
        }
        solutions
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // score(word) = sum over its letters of value(letter)
        let mut totals = Vec::new();
        for word in &self.words() {
            totals.push(word.chars().map(|c| Self::letter_value(c)).sum::<u32>());
        }
        totals.sort_unstable();
        totals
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
        // the canonical form is invariant under permutation of the tiles
        canonical(&self.letters()) == canonical(&other.letters())
    }
}

/// Rearranges letters alphabetically, e.g. QUARK -> AKQRU.
fn canonical(letters: &str) -> String {
    let mut ordered: Vec<char> = letters.chars().collect();
    ordered.sort_unstable();
    ordered.into_iter().collect()
}
