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
        // start with 7 placeholder tiles and then swap each one for a random one
        let mut rack = [Tile::with_letter('A'); 7];
        for i in 0..7 {
            rack[i] = Tile::new();
        }
        Scrabble { tiles: rack }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() == 7 {
            let mut rack = [Tile::with_letter('A'); 7];
            for i in 0..7 {
                rack[i] = tiles[i];
            }
            Ok(Scrabble { tiles: rack })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut rack_letters = String::new();
        for tile in self.tiles {
            rack_letters.push(tile.letter());
        }
        rack_letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut found_words = Vec::new();

        for word in dictionary::words() {
            // get a fresh copy of the letters for every word
            let mut letters_left = self.letters();
            let mut can_make = true;

            for letter in word.chars() {
                match letters_left.find(letter) {
                    Some(place) => {
                        // take it away so that it can't be used a second time
                        letters_left.remove(place);
                    }
                    None => {
                        // we don't have this letter so give up on this word
                        can_make = false;
                        break;
                    }
                }
            }

            if can_make {
                found_words.push(word.to_string());
            }
        }

        found_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut all_scores = Vec::new();

        // add up the letters of each word we found
        for word in self.words() {
            let mut word_score = 0;
            for letter in word.chars() {
                word_score += Self::letter_value(letter);
            }
            all_scores.push(word_score);
        }

        // smallest first
        all_scores.sort();
        all_scores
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
        // If both racks are put in alphabetical order then the same tiles will line up
        let mut my_letters: Vec<char> = self.letters().chars().collect();
        let mut other_letters: Vec<char> = other.letters().chars().collect();
        my_letters.sort();
        other_letters.sort();
        my_letters == other_letters
    }
}
