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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let tiles = [
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
        ];
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() == 7 {
            Ok(Scrabble {
                tiles: tiles.try_into().unwrap(),
            })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut letters = String::new();
        for tile in self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut words = Vec::new();
        for word in dictionary::words() {
            // Fresh copy of the rack for each word, letters get crossed off as we go
            let mut rack = self.letters();
            let mut possible = true;
            for c in word.chars() {
                if rack.contains(c) {
                    rack = rack.replacen(c, "", 1);
                } else {
                    possible = false;
                    break;
                }
            }
            if possible {
                words.push(word.to_string());
            }
        }
        words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut scores = Vec::new();
        for word in self.words() {
            let score: u32 = word.chars().map(|c| Self::letter_value(c)).sum();
            scores.push(score);
        }
        // Lowest first and no repeats
        scores.sort();
        scores.dedup();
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        let mut mine: Vec<char> = self.letters().chars().collect();
        let mut theirs: Vec<char> = other.letters().chars().collect();
        mine.sort();
        theirs.sort();
        mine == theirs
    }
}
