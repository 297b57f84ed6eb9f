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
        let mut rack = [Tile::with_letter('A'); 7]; // the A's get replaced below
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
        // Check 1 - too few
        if tiles.len() < 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // Check 2 - too many
        if tiles.len() > 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // OK to go ahead
        let mut rack = [Tile::with_letter('A'); 7];
        for i in 0..7 {
            rack[i] = tiles[i];
        }
        Ok(Scrabble { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut all_letters = String::from("");
        for i in 0..7 {
            all_letters.push(self.tiles[i].letter());
        }
        all_letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut good_words: Vec<String> = Vec::new();

        for word in dictionary::words() {
            // Step 1 - fresh set of letters for every word
            let mut letters_left = self.letters();
            let mut word_ok = true;

            // Step 2 - look for each letter, and take it out so it can't be used again
            for letter in word.chars() {
                if letters_left.contains(letter) {
                    letters_left = letters_left.replacen(letter, "", 1);
                } else {
                    word_ok = false;
                    break;
                }
            }

            // Step 3 - record the word if nothing was missing
            if word_ok == true {
                good_words.push(String::from(word));
            }
        }
        good_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let good_words = self.words();
        let mut score_list: Vec<u32> = Vec::new();

        // Step 1 - add up each word
        for word in good_words {
            let mut points = 0;
            for letter in word.chars() {
                points = points + Self::letter_value(letter);
            }
            score_list.push(points);
        }

        // Step 2 - lowest first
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        // Check 1 - everything in my rack is in the other rack
        for i in 0..7 {
            if !other.tiles.contains(&self.tiles[i]) {
                return false;
            }
        }
        // Check 2 - same again the other way round (needed for AAAAAAA and BAAAAAA)
        for i in 0..7 {
            if !self.tiles.contains(&other.tiles[i]) {
                return false;
            }
        }
        true
    }
}
