//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Tile, TileCountError, dictionary};

/// A multiset of letters: how many there are of each.
#[derive(Debug, PartialEq, Eq)]
struct Tally(BTreeMap<char, usize>);

impl Tally {
    /// Counts the letters in `text`.
    fn of(text: &str) -> Self {
        let mut counts = BTreeMap::new();
        for letter in text.chars() {
            *counts.entry(letter).or_default() += 1;
        }
        Self(counts)
    }

    /// Whether there are at least as many of every letter here as in `needed`.
    fn covers(&self, needed: &Self) -> bool {
        needed
            .0
            .iter()
            .all(|(letter, count)| self.0.get(letter).is_some_and(|held| held >= count))
    }
}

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
        tiles
            .try_into()
            .map(|tiles| Self { tiles })
            .map_err(|_| TileCountError { found: tiles.len() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // A word is playable iff it is a sub-multiset of the rack. The length test
        // only saves building a map for most of the list. Filtering preserves order.
        let rack = Tally::of(&self.letters());
        dictionary::words()
            .filter(|word| word.len() <= self.tiles.len())
            .filter(|word| rack.covers(&Tally::of(word)))
            .map(str::to_owned)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Sum per word, then sort. Ties are kept, since it's one score per word.
        let mut scores = self
            .words()
            .into_iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect::<Vec<u32>>();
        scores.sort_unstable();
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
        // Tallies forget order but remember multiplicity.
        Tally::of(&self.letters()) == Tally::of(&other.letters())
    }
}

impl Eq for Scrabble {}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for Scrabble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.letters())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn covers_respects_multiplicity() {
        assert!(Tally::of("BANANAS").covers(&Tally::of("NAAN")));
        assert!(!Tally::of("BANANAS").covers(&Tally::of("BASS")));
    }

    #[test]
    fn empty_slice_is_refused() {
        assert_eq!(Scrabble::with_tiles(&[]), Err(TileCountError { found: 0 }));
    }
}
