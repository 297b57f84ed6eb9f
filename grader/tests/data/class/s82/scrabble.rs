//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// How many tiles a player has.
const RACK_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // Draw seven times, then turn the Vec into an array
        let mut drawn = Vec::new();
        for _ in 0..RACK_SIZE {
            drawn.push(Tile::new());
        }
        Self {
            tiles: drawn.try_into().expect("there should be 7 tiles"),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // try_into only works when the slice is exactly the right length
        match tiles.try_into() {
            Ok(array) => Ok(Self { tiles: array }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut rack_letters = String::new();
        for tile in &self.tiles {
            rack_letters.push(tile.letter());
        }
        rack_letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // The dictionary is already in order, so the answer will be too
        let mut found_words = Vec::new();
        for word in dictionary::words() {
            if word.len() <= RACK_SIZE && self.can_make_word(word) {
                found_words.push(word.to_string());
            }
        }
        found_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut all_scores = Vec::new();

        // Work out the score of every word one letter at a time
        for word in self.words() {
            let mut word_score = 0;
            for letter in word.chars() {
                word_score += Self::letter_value(letter);
            }
            all_scores.push(word_score);
        }

        // Lowest score has to come first
        all_scores.sort();
        all_scores
    }

    /// Checks one word by crossing off a tile for each of its letters.
    fn can_make_word(&self, word: &str) -> bool {
        let mut remaining: Vec<char> = self.letters().chars().collect();
        for letter in word.chars() {
            match remaining.iter().position(|&tile| tile == letter) {
                // We have this letter, so use it up
                Some(index) => {
                    remaining.remove(index);
                }
                // We don't have it (or have run out)
                None => return false,
            }
        }
        true
    }

    /// The rack's letters from A to Z. Used for comparing two racks.
    fn sorted_letters(&self) -> Vec<char> {
        let mut sorted: Vec<char> = self.letters().chars().collect();
        sorted.sort();
        sorted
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
        // Sorting gets rid of any difference in the order
        self.sorted_letters() == other.sorted_letters()
    }
}
