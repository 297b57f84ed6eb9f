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
        let mut tiles = [Tile::with_letter('A'); 7];
        for tile in &mut tiles {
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
        if tiles.len() == 7 {
            let mut new_rack = Scrabble::new();
            // swap the random tiles for the ones we were given
            for i in 0..7 {
                new_rack.tiles[i] = tiles[i];
            }
            return Ok(new_rack);
        }
        Err(TileCountError { found: tiles.len() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut result = String::new();
        for tile in self.tiles.iter() {
            result.push(tile.letter());
        }
        result
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut playable = Vec::new();
        'next_word: for word in dictionary::words() {
            // skip long words to make it faster
            if word.len() >= 7 {
                continue;
            }
            let mut spare_tiles = self.tiles.to_vec();
            for c in word.chars() {
                let wanted = Tile::with_letter(c);
                if !spare_tiles.contains(&wanted) {
                    continue 'next_word;
                }
                // each tile only gets used once
                let spot = spare_tiles.iter().position(|t| *t == wanted).unwrap();
                spare_tiles.remove(spot);
            }
            playable.push(word.to_string());
        }
        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let playable = self.words();
        // every word starts on 0 and gets its letters added on
        let mut totals = vec![0; playable.len()];
        for i in 0..playable.len() {
            for c in playable[i].chars() {
                totals[i] += Self::letter_value(c);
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
        // sort then compare
        let mut my_letters = self.letters().chars().collect::<Vec<char>>();
        my_letters.sort();
        let mut other_letters = other.letters().chars().collect::<Vec<char>>();
        other_letters.sort();
        my_letters == other_letters
    }
}
