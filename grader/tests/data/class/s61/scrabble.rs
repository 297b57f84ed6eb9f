//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashSet;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self {
            tiles: [0; 7].map(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        let tiles = tiles.try_into().map_err(|_| TileCountError { found })?;
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        String::from_iter(self.tiles.map(|tile| tile.letter()))
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Seven tiles have only 2^7 - 1 = 127 non-empty subsets, and a word is
        // playable exactly when it is an anagram of one of them. Subset k holds
        // tile i when the i-th binary digit of k is 1.
        let rack = canonical(&self.letters());
        let mut subsets = HashSet::new();
        for k in 1..128 {
            let subset: Vec<char> = (0..7)
                .filter(|i| (k >> i) % 2 == 1)
                .map(|i| rack[i])
                .collect();
            // A subsequence of a sorted sequence is sorted, so this is canonical.
            subsets.insert(subset);
        }

        dictionary::words()
            .filter(|word| word.len() <= 7)
            .filter(|word| subsets.contains(&canonical(word)))
            .map(|word| word.to_string())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self.words().iter().map(|w| Self::score(w)).collect();
        scores.sort();
        scores
    }

    /// The sum of the values of the letters of one word.
    fn score(word: &str) -> u32 {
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
        canonical(&self.letters()) == canonical(&other.letters())
    }
}

impl Eq for Scrabble {}

/// "Is an anagram of" is an equivalence relation. This picks the sorted
/// arrangement as the representative of each class.
fn canonical(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort();
    letters
}
