//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::BTreeMap;

/// A multiset of letters, stored as the map from each letter to its multiplicity.
type Multiset = BTreeMap<char, usize>;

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
        match <[Tile; 7]>::try_from(tiles) {
            Ok(tiles) => Ok(Self { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // A word can be spelled iff its letters form a sub-multiset of the rack.
        // Filtering preserves order, so the result is already sorted.
        let rack = multiset(&self.letters());
        dictionary::words()
            .filter(|word| word.len() <= 7 && is_subset(&multiset(word), &rack))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // The score is additive over letters.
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
        multiset(&self.letters()) == multiset(&other.letters())
    }
}

/// Forgets the order of a string and keeps only the multiplicities.
fn multiset(text: &str) -> Multiset {
    let mut result = Multiset::new();
    for letter in text.chars() {
        *result.entry(letter).or_insert(0) += 1;
    }
    result
}

/// Inclusion of multisets: m_a(x) <= m_b(x) for every x.
fn is_subset(a: &Multiset, b: &Multiset) -> bool {
    a.iter().all(|(x, m)| m <= b.get(x).unwrap_or(&0))
}
