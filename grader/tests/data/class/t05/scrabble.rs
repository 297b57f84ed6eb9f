//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

const RACK_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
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
        match tiles.try_into() {
            Ok(seven_tiles) => Ok(Self { tiles: seven_tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Keep a word if the rack has at least as many of each letter as it needs.
        // The list is already alphabetical, so there's no need to sort afterwards.
        let available = frequency_map(&self.letters());

        dictionary::words()
            .filter(|word| word.len() <= RACK_SIZE)
            .filter(|word| {
                frequency_map(word)
                    .iter()
                    .all(|(letter, needed)| available.get(letter).unwrap_or(&0) >= needed)
            })
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Turn each word into its score, then order them. Ties all stay in.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| Self::word_score(word))
            .collect();

        scores.sort();
        scores
    }

    /// Adds up the letter values of a single word.
    fn word_score(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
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
        // Maps don't care about order, so matching maps means matching racks.
        frequency_map(&self.letters()) == frequency_map(&other.letters())
    }
}

/// Counts each letter, e.g. "AAH" becomes { A: 2, H: 1 }.
fn frequency_map(text: &str) -> HashMap<char, u32> {
    let mut frequencies = HashMap::new();

    for letter in text.chars() {
        *frequencies.entry(letter).or_insert(0) += 1;
    }

    frequencies
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_double_letters() {
        assert_eq!(frequency_map("AAH")[&'A'], 2);
    }

    #[test]
    fn quiz_is_worth_22() {
        assert_eq!(Scrabble::word_score("QUIZ"), 22);
    }
}
