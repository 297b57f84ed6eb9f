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
        // make 7 random tiles
        let tiles = [Tile::new(); 7];
        Self { tiles }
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
        let mut hand = Self::new();
        hand.tiles.copy_from_slice(tiles);
        Ok(hand)
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output = String::from("");
        for tile in self.tiles.iter() {
            output += &tile.letter().to_string();
        }
        output
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut valid_words: Vec<String> = vec![];
        let hand = self.letters();
        for word in dictionary::words() {
            // count how many letters of the word we can match with a tile
            let mut hand_copy = hand.clone();
            let mut matched = 0;
            for character in word.chars() {
                if let Some(position) = hand_copy.find(character) {
                    hand_copy.remove(position);
                    matched += 1;
                } else {
                    break;
                }
            }
            // all of them matched
            if matched == word.len() {
                valid_words.push(word.to_owned());
            }
        }
        valid_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let valid_words = self.words();
        let mut points_list: Vec<u32> = vec![];
        for word in valid_words.iter() {
            let mut points = 0;
            for character in word.chars() {
                points += Self::letter_value(character);
            }
            points_list.push(points);
        }
        points_list.sort(); // smallest first
        points_list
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
        // every letter has to show up the same number of times in both
        let hand1 = self.letters();
        let hand2 = other.letters();
        for character in hand1.chars() {
            if hand1.matches(character).count() != hand2.matches(character).count() {
                return false;
            }
        }
        true
    }
}
