//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::BTreeMap;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // `[Tile::new(); 7]` would draw once and copy it, hence `from_fn`.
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
        // The slice-to-array conversion fails for any length but seven.
        let Ok(tiles) = tiles.try_into() else {
            return Err(TileCountError { found: tiles.len() });
        };
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // For each candidate, spend letters from a copy of the tally, and give up
        // on the word as soon as one runs out.
        let tally = self.tally();
        let mut spellable = Vec::new();

        'candidates: for word in dictionary::words().filter(|word| word.len() <= 7) {
            let mut stock = tally.clone();
            for letter in word.chars() {
                match stock.get_mut(&letter) {
                    Some(left) if *left > 0 => *left -= 1,
                    _ => continue 'candidates,
                }
            }
            spellable.push(word.to_owned());
        }

        spellable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Ties are kept, since every word gets its own score.
        let score = |word: String| word.chars().map(Self::letter_value).sum::<u32>();
        let mut scores: Vec<u32> = self.words().into_iter().map(score).collect();
        scores.sort_unstable();
        scores
    }

    /// Maps each letter on the rack to the number of tiles showing it.
    fn tally(&self) -> BTreeMap<char, u8> {
        let mut tally = BTreeMap::new();
        for tile in self.tiles {
            *tally.entry(tile.letter()).or_default() += 1;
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
        self.tally() == other.tally()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shorthand for building a rack from text.
    fn rack(letters: &str) -> Scrabble {
        let tiles: Vec<Tile> = letters.chars().map(Tile::with_letter).collect();
        Scrabble::with_tiles(&tiles).unwrap()
    }

    #[test]
    fn counts_matter_for_equality() {
        assert_ne!(rack("AAAAAAB"), rack("ABBBBBB"));
    }

    #[test]
    fn hopeless_rack_has_no_words() {
        assert!(rack("QQQQQQQ").words().is_empty());
    }
}
