//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const MIN_WORD_LEN: usize = 2;
const HAND_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Scrabble { tiles: std::array::from_fn(|_| Tile::new()) }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != HAND_SIZE {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut hand = [Tile::with_letter('A'); HAND_SIZE];
        hand.copy_from_slice(tiles);
        Ok(Scrabble { tiles: hand })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect::<String>()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let hand: Vec<char> = self.letters().chars().collect();
        let mut valid_words = vec![];

        // most of the dictionary is too long to play, so drop those words first
        'words: for word in dictionary::words().filter(|w| (MIN_WORD_LEN..HAND_SIZE).contains(&w.len())) {
            // fresh copy of the hand for each word, letters get removed as they are used
            let mut pool = hand.clone();
            for ch in word.chars() {
                if let Some(pos) = pool.iter().position(|&c| c == ch) {
                    pool.remove(pos);
                } else {
                    continue 'words;
                }
            }
            valid_words.push(word.to_string());
        }
        valid_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut points: Vec<u32> = self.words().iter().map(|w| w.chars().map(|c| Scrabble::letter_value(c)).sum()).collect();
        points.sort();
        points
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
        // anagram check
        let mut mine = self.letters().into_bytes();
        let mut yours = other.letters().into_bytes();
        mine.sort();
        yours.sort();
        mine == yours
    }
}
