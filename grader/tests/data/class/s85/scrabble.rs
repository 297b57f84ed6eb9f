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
        let mut rack = [Tile::with_letter(' '); 7];
        let mut i = 0;
        while i < 7 {
            rack[i] = Tile::new();
            i += 1;
        }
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
        let mut rack = [Tile::with_letter(' '); 7];
        for i in 0..7 {
            rack[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: rack });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut text = String::new();
        for i in 0..7 {
            let letter = self.tiles[i].letter();
            text.push(letter);
        }
        return text;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut matches: Vec<String> = Vec::new();
        let rack_freq = Scrabble::get_frequencies(&self.letters());

        // Compare the frequency table of each word against the rack's table
        for word in dictionary::words() {
            if word.len() <= 7 {
                let word_freq = Scrabble::get_frequencies(word);
                let mut possible = true;
                for i in 0..26 {
                    if word_freq[i] > rack_freq[i] {
                        possible = false;
                    }
                }
                if possible {
                    matches.push(word.to_string());
                }
            }
        }
        return matches;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let words = self.words();
        let mut scores: Vec<u32> = Vec::new();
        for word in words {
            let mut score = 0;
            for letter in word.chars() {
                score += Scrabble::letter_value(letter);
            }
            scores.push(score);
        }
        // Sort and remove duplicates
        scores.sort();
        scores.dedup();
        return scores;
    }

    // Builds a frequency table, index 0 is A and index 25 is Z
    fn get_frequencies(text: &str) -> [i32; 26] {
        let mut freq = [0; 26];
        for letter in text.chars() {
            if letter >= 'A' && letter <= 'Z' {
                let index = letter as usize - 65;
                freq[index] += 1;
            }
        }
        return freq;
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
        let this_freq = Scrabble::get_frequencies(&self.letters());
        let other_freq = Scrabble::get_frequencies(&other.letters());
        // Any count that differs means different tiles
        for i in 0..26 {
            if this_freq[i] != other_freq[i] {
                return false;
            }
        }
        return true;
    }
}
