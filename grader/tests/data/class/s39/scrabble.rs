//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const NUM_TILES: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles: Vec<Tile> = (0..NUM_TILES).map(|_| Tile::new()).collect();
        Self::with_tiles(&tiles).expect("exactly seven tiles were drawn")
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len() {
            NUM_TILES => Ok(Scrabble {
                tiles: std::array::from_fn(|i| tiles[i]),
            }),
            found => Err(TileCountError { found }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = sorted_chars(&self.letters());
        let mut words: Vec<String> = dictionary::words()
            .filter(|word| word.len() <= NUM_TILES)
            .filter(|word| is_subsequence(&sorted_chars(word), &rack))
            .map(|word| word.to_string())
            .collect();

        // Make sure the result is ordered and has each entry only once.
        words.sort();
        words.dedup();
        words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            scores.push(word.chars().map(Self::letter_value).sum::<u32>());
        }

        // Lowest first, one of each, in the same way as words().
        scores.sort();
        scores.dedup();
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

/// Returns the characters of `text` in ascending order.
fn sorted_chars(text: &str) -> Vec<char> {
    let mut chars: Vec<char> = text.chars().collect();
    chars.sort();
    chars
}

/// Returns whether `needed` appears within `available` in order, allowing gaps.
/// When both are sorted, this means that there is a tile for every letter.
fn is_subsequence(needed: &[char], available: &[char]) -> bool {
    // `any` advances the iterator, so no tile is looked at twice.
    let mut supply = available.iter();
    needed.iter().all(|want| supply.any(|have| have == want))
}
