//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

/// Maps each letter to how many times it appears (like Counter in Python).
fn count_letters(text: &str) -> HashMap<char, u32> {
    let mut counts = HashMap::new();
    for letter in text.chars() {
        *counts.entry(letter).or_insert(0) += 1;
    }
    counts
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles = [(); 7].map(|_| Tile::new());
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // try_from only works when the slice has exactly 7 things in it
        match <[Tile; 7]>::try_from(tiles) {
            Ok(array) => Ok(Scrabble { tiles: array }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack_counts = count_letters(&self.letters());
        let mut playable = Vec::new();

        for word in dictionary::words() {
            // too long for the rack, no point counting
            if word.len() > 7 {
                continue;
            }

            // we need at least as many of each letter as the word has
            let word_counts = count_letters(word);
            let have_enough = word_counts
                .iter()
                .all(|(letter, needed)| rack_counts.get(letter).unwrap_or(&0) >= needed);

            if have_enough {
                playable.push(word.to_string());
            }
        }

        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // score every word then put them lowest first
        let mut all_scores: Vec<u32> = self.words().iter().map(|w| Self::score_word(w)).collect();
        all_scores.sort();
        all_scores
    }

    /// Total points for one word.
    fn score_word(word: &str) -> u32 {
        let mut points = 0;
        for letter in word.chars() {
            points += Self::letter_value(letter);
        }
        points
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
        // hash maps have no order so this compares just the counts
        count_letters(&self.letters()) == count_letters(&other.letters())
    }
}
