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
        let rack = [
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
        ];
        return Scrabble { tiles: rack };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() != 7 {
            let error = TileCountError { found: tiles.len() };
            return Err(error);
        }
        // make any rack then swap its tiles for the right ones
        let mut game = Scrabble::new();
        for i in 0..7 {
            game.tiles[i] = tiles[i];
        }
        return Ok(game);
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut text = String::new();
        for tile in self.tiles {
            let letter = tile.letter();
            text.push(letter);
        }
        return text;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut my_words: Vec<String> = Vec::new();
        for word in dictionary::words() {
            // fresh copy of the tiles for every word
            let mut spare = self.tiles;
            let mut matched = 0;
            for letter in word.chars() {
                for i in 0..7 {
                    if spare[i].letter() == letter {
                        // put a star on it so it doesnt get used again
                        spare[i] = Tile::with_letter('*');
                        matched += 1;
                        break;
                    }
                }
            }
            // every letter got a tile
            if matched == word.len() {
                my_words.push(word.to_string());
            }
        }
        return my_words;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let my_words = self.words();
        let mut my_scores: Vec<u32> = Vec::new();
        for word in my_words {
            let mut score = 0;
            for letter in word.chars() {
                let value = Self::letter_value(letter);
                score = score + value;
            }
            my_scores.push(score);
        }
        my_scores.sort(); // lowest first
        return my_scores;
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
        // pair each of my tiles with one of theirs and take it out
        let mut unpaired = other.tiles.to_vec();
        for tile in self.tiles {
            for j in 0..unpaired.len() {
                if unpaired[j] == tile {
                    unpaired.remove(j);
                    break;
                }
            }
        }
        if unpaired.len() == 0 {
            return true;
        } else {
            return false;
        }
    }
}
