//! A player's rack on the first turn: its letters, its words and their scores.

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
        let mut rack = [Tile::new(); 7];
        for n in 0..rack.len() {
            rack[n] = Tile::new();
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
        let num_tiles = tiles.len();
        if num_tiles != 7 {
            Err(TileCountError { found: num_tiles })
        } else {
            let mut rack = [tiles[0]; 7];
            for n in 0..num_tiles {
                rack[n] = tiles[n];
            }
            Ok(Scrabble { tiles: rack })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut rack_str = String::new();
        for n in 0..self.tiles.len() {
            let current = self.tiles[n].letter();
            rack_str.push(current);
        }
        rack_str
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // Start from the full dictionary and eliminate. For each letter A-Z, throw
        // out the words that have more of it than the rack does.
        let rack_str = self.letters();
        let mut candidates: Vec<String> = Vec::new();
        for word in dictionary::words() {
            if word.len() <= 7 {
                candidates.push(word.to_string());
            }
        }
        for letter in 'A'..='Z' {
            let limit = Self::occurrences(&rack_str, letter);
            candidates.retain(|word| Self::occurrences(word, letter) <= limit);
        }
        candidates
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        // Total up each word, then sort and unique like in words
        let valid_words = self.words();
        let mut results = Vec::new();
        for n in 0..valid_words.len() {
            let mut word_total = 0;
            for letter in valid_words[n].chars() {
                word_total += Self::letter_value(letter);
            }
            results.push(word_total);
        }
        results.sort();
        results.dedup();
        results
    }

    // INPUTS:  text, target letter
    // OUTPUT:  number of times target is in text
    fn occurrences(text: &str, target: char) -> u32 {
        let mut tally = 0;
        for letter in text.chars() {
            if letter == target {
                tally += 1;
            }
        }
        tally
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
        // Equal if no letter has a different tally in the two racks
        let left = self.letters();
        let right = other.letters();
        let mut differences = 0;
        for letter in left.chars() {
            if Self::occurrences(&left, letter) != Self::occurrences(&right, letter) {
                differences += 1;
            }
        }
        differences == 0
    }
}
