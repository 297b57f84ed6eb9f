//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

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
        let length = tiles.len();
        if length != 7 {
            return Err(TileCountError { found: length });
        }
        let mut rack = [tiles[0]; 7];
        for (i, tile) in tiles.iter().enumerate() {
            rack[i] = *tile;
        }
        Ok(Scrabble { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = self.letters();
        let mut valid_words = Vec::new();
        for word in dictionary::words() {
            // no letter can be in the word more times than it is in the rack
            if word
                .chars()
                .all(|ch| word.matches(ch).count() <= rack.matches(ch).count())
            {
                valid_words.push(String::from(word));
            }
        }
        valid_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // total each word then sort the list
        let mut score_list = Vec::new();
        for word in self.words() {
            let mut total = 0;
            for ch in word.chars() {
                total += Self::letter_value(ch);
            }
            score_list.push(total);
        }
        score_list.sort();
        score_list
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
        // sets ignore order
        let mine: HashSet<char> = self.letters().chars().collect();
        let theirs: HashSet<char> = other.letters().chars().collect();
        mine == theirs
    }
}
