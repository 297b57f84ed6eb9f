//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const RACK_SIZE: usize = 7;
const ALPHABET_SIZE: usize = 26;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles = [Tile::with_letter('A'); RACK_SIZE];
        for tile in tiles.iter_mut() {
            *tile = Tile::new();
        }
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != RACK_SIZE {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut copy = [tiles[0]; RACK_SIZE];
        copy.copy_from_slice(tiles);
        Ok(Self { tiles: copy })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut buffer = String::with_capacity(RACK_SIZE);
        for tile in &self.tiles {
            buffer.push(tile.letter());
        }
        buffer
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        /* A word fits if none of its letter counts is above the rack's. */
        let rack_freq = Self::frequencies(&self.letters());
        let mut matches = Vec::new();
        for word in dictionary::words() {
            if word.len() > RACK_SIZE {
                continue;
            }
            let word_freq = Self::frequencies(&word);
            if (0..ALPHABET_SIZE).all(|i| word_freq[i] <= rack_freq[i]) {
                matches.push(word.to_string());
            }
        }
        matches
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            scores.push(Self::word_score(&word));
        }
        scores.sort();
        scores
    }

    /* Histogram of a string: index 0 is A, index 25 is Z. */
    fn frequencies(text: &str) -> [u8; ALPHABET_SIZE] {
        let mut freq = [0; ALPHABET_SIZE];
        for byte in text.bytes() {
            if byte.is_ascii_uppercase() {
                freq[(byte - b'A') as usize] += 1;
            }
        }
        freq
    }

    /* Total value of one word. */
    fn word_score(word: &str) -> u32 {
        let mut sum = 0;
        for ch in word.chars() {
            sum += Self::letter_value(ch);
        }
        sum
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
        Self::frequencies(&self.letters()) == Self::frequencies(&other.letters())
    }
}
