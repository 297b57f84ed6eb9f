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
        let mut tiles = [Tile::new(); 7];
        // The line above repeats one tile, so redraw the other six.
        for i in 1..7 {
            tiles[i] = Tile::new();
        }
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut rack = Self::new();
        for i in 0..7 {
            rack.tiles[i] = tiles[i];
        }
        Ok(rack)
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in &self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // A word is possible exactly when no letter occurs more often in it than in the rack.
        let rack = self.letters();
        let mut words = Vec::new();
        for word in dictionary::words() {
            let mut possible = true;
            for letter in word.chars() {
                if occurrences(letter, &word) > occurrences(letter, &rack) {
                    possible = false;
                    break;
                }
            }
            if possible {
                words.push(word.to_string());
            }
        }
        words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Sum the letter values of each word, then put the sums in increasing order.
        let mut scores = Vec::new();
        for word in self.words() {
            let mut sum = 0;
            for letter in word.chars() {
                sum += Self::letter_value(letter);
            }
            scores.push(sum);
        }
        scores.sort();
        scores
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
        // Both racks have size 7, so it is enough to compare counts for the letters of one.
        let left = self.letters();
        let right = other.letters();
        for letter in left.chars() {
            if occurrences(letter, &left) != occurrences(letter, &right) {
                return false;
            }
        }
        true
    }
}

/// The number of times that a letter appears in some text.
fn occurrences(letter: char, text: &str) -> u32 {
    let mut count = 0;
    for character in text.chars() {
        if character == letter {
            count += 1;
        }
    }
    count
}
