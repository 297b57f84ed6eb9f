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
        Self {
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        match tiles.len() {
            7 => Ok(Self {
                tiles: tiles.try_into().expect("should be 7"),
            }),
            n => Err(TileCountError { found: n }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut word = String::new();
        for tile in self.tiles {
            word.push(tile.letter());
        }
        word
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut valid_words = Vec::new();
        for word in dictionary::words() {
            // only bother with short words
            if word.len() < 7 && self.check_word(&word) {
                valid_words.push(String::from(word));
            }
        }
        valid_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut score_list = Vec::new();
        for word in self.words().iter() {
            let mut score = 0;
            for c in word.chars() {
                score += Self::letter_value(c);
            }
            score_list.push(score);
        }
        score_list.sort();
        score_list
    }

    fn check_word(&self, word: &str) -> bool {
        let mut temp = self.tiles.to_vec();
        for c in word.chars() {
            let index = temp.iter().position(|t| t.letter() == c);
            if index.is_none() {
                return false;
            }
            temp.remove(index.unwrap());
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        for tile in self.tiles {
            let count1 = self.tiles.iter().filter(|t| **t == tile).count();
            let count2 = other.tiles.iter().filter(|t| **t == tile).count();
            if count1 != count2 {
                return false;
            }
        }
        true
    }
}
