//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// Number of tiles on a rack.
const RACK_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // from_fn runs the closure once per slot, giving independent draws.
        let tiles = std::array::from_fn(|_| Tile::new());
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
        Ok(Self {
            tiles: std::array::from_fn(|slot| tiles[slot]),
        })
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
        // Assumption: the word list is sorted and has no duplicates (see handout).
        let mut words = Vec::new();
        for candidate in dictionary::words() {
            if self.can_spell(candidate) {
                words.push(candidate.to_string());
            }
        }
        words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Step 1: score every word.
        let mut scores = Vec::new();
        for word in self.words() {
            let mut word_score = 0;
            for letter in word.chars() {
                word_score += Self::letter_value(letter);
            }
            scores.push(word_score);
        }

        // Step 2: sort ascending. Ties are kept.
        scores.sort();
        scores
    }

    /// Passes if supply covers demand for every letter of the word.
    fn can_spell(&self, word: &str) -> bool {
        for letter in word.chars() {
            let demand = word.chars().filter(|&other| other == letter).count();
            if demand > self.supply(letter) {
                return false;
            }
        }
        true
    }

    /// Counts the tiles that show the given letter.
    fn supply(&self, letter: char) -> usize {
        self.tiles
            .iter()
            .filter(|tile| tile.letter() == letter)
            .count()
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
        // Rack sizes are equal, so checking in one direction is sufficient.
        self.letters()
            .chars()
            .all(|letter| self.supply(letter) == other.supply(letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Builds a test rack from text.
    fn rack(text: &str) -> Scrabble {
        let tiles: Vec<Tile> = text.chars().map(Tile::with_letter).collect();
        Scrabble::with_tiles(&tiles).unwrap()
    }

    #[test]
    fn counts_matter_for_equality() {
        assert_eq!(rack("AAAAAAB"), rack("BAAAAAA"));
        assert_ne!(rack("AAAAAAB"), rack("ABBBBBB"));
    }

    #[test]
    fn dead_rack_scores_nothing() {
        assert!(rack("QQQQQQQ").scores().is_empty());
    }
}
