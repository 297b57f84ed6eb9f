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
        Scrabble {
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
        if tiles.len() == 7 {
            Ok(Scrabble {
                tiles: [
                    tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
                ],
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
        let mut my_words = Vec::new();
        for word in dictionary::words() {
            // start again with the full rack for every word
            let mut letters_left = self.letters();
            let mut can_make = true;
            for letter in word.chars() {
                if letters_left.contains(letter) {
                    // take the letter out so it cant be used twice
                    letters_left = letters_left.replacen(letter, "", 1);
                } else {
                    can_make = false;
                    break;
                }
            }
            if can_make {
                my_words.push(word.to_string());
            }
        }
        my_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut my_scores = Vec::new();
        for word in self.words() {
            // add up the letters in this word
            let mut total = 0;
            for letter in word.chars() {
                total = total + Self::letter_value(letter);
            }
            my_scores.push(total);
        }
        my_scores.sort();
        my_scores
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
        // if we put both in alphabetical order then they should be the same
        let mut first: Vec<char> = self.letters().chars().collect();
        let mut second: Vec<char> = other.letters().chars().collect();
        first.sort();
        second.sort();
        first == second
    }
}
