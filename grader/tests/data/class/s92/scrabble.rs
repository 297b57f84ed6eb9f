//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// How many tiles make up a rack.
const RACK_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles = [(); RACK_SIZE].map(|()| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        <[Tile; RACK_SIZE]>::try_from(tiles)
            .map(|tiles| Self { tiles })
            .map_err(|_| TileCountError { found: tiles.len() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = self.canonical();
        dictionary::words()
            .filter(|word| word.len() <= RACK_SIZE && is_sub_multiset(word, &rack))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<_> = self.words().iter().map(|w| Self::word_score(w)).collect();
        scores.sort_unstable();
        scores
    }

    /// The letters sorted, so that every permutation of a rack looks the same.
    fn canonical(&self) -> [char; RACK_SIZE] {
        let mut letters = self.tiles.map(|tile| tile.letter());
        letters.sort_unstable();
        letters
    }

    /// Sum of the letter values in `word`.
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
        self.canonical() == other.canonical()
    }
}

impl Eq for Scrabble {}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

/// Once both sides are sorted, "can be spelt from" is just "is a subsequence of".
/// `any` consumes the rack iterator, so no tile is matched twice.
fn is_sub_multiset(word: &str, sorted_rack: &[char]) -> bool {
    let mut wanted: Vec<char> = word.chars().collect();
    wanted.sort_unstable();
    let mut rack = sorted_rack.iter();
    wanted.iter().all(|letter| rack.any(|held| held == letter))
}
