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
        let tiles = [(); 7].map(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if let [a, b, c, d, e, f, g] = *tiles {
            Ok(Self {
                tiles: [a, b, c, d, e, f, g],
            })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for tile in &self.tiles {
            text.push(tile.letter());
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut matches = Vec::new();

        'next_word: for candidate in dictionary::words() {
            let mut pool = self.tiles.to_vec();
            for character in candidate.chars() {
                if let Some(index) = pool.iter().position(|tile| tile.letter() == character) {
                    pool.swap_remove(index);
                } else {
                    continue 'next_word;
                }
            }
            matches.push(candidate.into());
        }

        matches
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut points = Vec::new();
        for word in self.words() {
            points.push(word.chars().map(Self::letter_value).sum::<u32>());
        }
        points.sort_unstable();
        points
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
        let mut mine = self.tiles.map(|tile| tile.letter());
        let mut theirs = other.tiles.map(|tile| tile.letter());
        mine.sort_unstable();
        theirs.sort_unstable();
        mine == theirs
    }
}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}
