//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Scrabble {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len() {
            7 => Ok(Scrabble {
                tiles: std::array::from_fn(|i| tiles[i]),
            }),
            found => Err(TileCountError { found }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Keep the words where no letter occurs more often than in the rack.
        let rack = self.letters();
        dictionary::words()
            .filter(|word| word.chars().all(|c| count(word, c) <= count(&rack, c)))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Map each word to the sum of its letter values.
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

/// Number of times `letter` occurs in `text`.
fn count(text: &str, letter: char) -> usize {
    text.chars().filter(|&c| c == letter).count()
}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        let mut ours = self.tiles;
        let mut theirs = other.tiles;
        ours.sort_by_key(|tile| tile.letter());
        theirs.sort_by_key(|tile| tile.letter());
        ours == theirs
    }
}
