//! A player's rack on the first turn: its letters, its words and their scores.

use std::array;

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self {
            tiles: array::from_fn(|_| Tile::new()),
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
        // A word is playable iff its sorted letters are a subsequence of the sorted rack.
        let rack = sorted_chars(&self.letters());
        dictionary::words()
            .filter(|word| word.len() <= rack.len())
            .filter(|word| is_subsequence(&sorted_chars(word), &rack))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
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
        sorted_chars(&self.letters()) == sorted_chars(&other.letters())
    }
}

impl Eq for Scrabble {}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

/// Canonical form of a multiset of letters.
fn sorted_chars(text: &str) -> Vec<char> {
    let mut chars: Vec<char> = text.chars().collect();
    chars.sort_unstable();
    chars
}

/// Whether `needle` occurs in `haystack` in order, gaps allowed.
fn is_subsequence(needle: &[char], haystack: &[char]) -> bool {
    // `any` consumes the iterator, so nothing is matched twice.
    let mut rest = haystack.iter();
    needle.iter().all(|wanted| rest.any(|held| held == wanted))
}
