//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // from_fn runs the closure once per slot, so every tile is a separate draw.
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Converting a slice to an array only works when the lengths match.
        match tiles.try_into() {
            Ok(tiles) => Ok(Self { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let available = count_letters(&self.letters());
        let mut playable = Vec::new();

        for word in dictionary::words() {
            if word.len() > self.tiles.len() {
                continue;
            }

            // A word is playable if we hold enough copies of each letter it needs.
            let has_enough = count_letters(word)
                .iter()
                .all(|(letter, needed)| available.get(letter).unwrap_or(&0) >= needed);

            if has_enough {
                playable.push(word.to_string());
            }
        }

        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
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
        count_letters(&self.letters()) == count_letters(&other.letters())
    }
}

/// Counts how often each letter appears in `text`.
///
/// This is the `entry` pattern from section 8.3 of the Rust book.
fn count_letters(text: &str) -> HashMap<char, u32> {
    let mut counts = HashMap::new();
    for letter in text.chars() {
        let count = counts.entry(letter).or_insert(0);
        *count += 1;
    }
    counts
}
