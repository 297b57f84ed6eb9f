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
        let tiles = [
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
        ];
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            let mut rack = Self::new();
            rack.tiles.copy_from_slice(tiles);
            Ok(rack)
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for tile in &self.tiles {
            text += &tile.letter().to_string();
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Build every arrangement of the tiles (about 13700 at most), then keep the
        // dictionary words that are among them.
        let letters: Vec<char> = self.letters().chars().collect();
        let mut candidates = HashSet::new();
        permutations(String::new(), letters, &mut candidates);

        let mut found = Vec::new();
        for word in dictionary::words() {
            if candidates.contains(word) {
                found.push(word.to_owned());
            }
        }
        found
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // One total per word, sorted at the end.
        let words = self.words();
        let mut totals = vec![0; words.len()];
        for (i, word) in words.iter().enumerate() {
            for letter in word.chars() {
                totals[i] += Self::letter_value(letter);
            }
        }
        totals.sort();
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
        sorted(&self.letters()) == sorted(&other.letters())
    }
}

// We can't use itertools, so this does it recursively: add each remaining letter to
// the prefix, save that, and carry on with the letters that are left.
fn permutations(prefix: String, remaining: Vec<char>, results: &mut HashSet<String>) {
    for i in 0..remaining.len() {
        let mut rest = remaining.clone();
        let longer = format!("{}{}", prefix, rest.remove(i));
        results.insert(longer.clone());
        permutations(longer, rest, results);
    }
}

// Same as sorted() on a string in Python.
fn sorted(text: &str) -> Vec<char> {
    let mut chars: Vec<char> = text.chars().collect();
    chars.sort();
    chars
}
