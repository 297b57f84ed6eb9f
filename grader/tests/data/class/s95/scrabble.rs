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
        let tiles = core::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let tiles: [Tile; 7] = tiles
            .try_into()
            .map_err(|_| TileCountError { found: tiles.len() })?;
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect::<String>()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = self.letters();
        dictionary::words()
            .filter(|w| {
                w.chars()
                    .all(|c| w.matches(c).count() <= rack.matches(c).count())
            })
            .map(|w| w.to_owned())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut res = self
            .words()
            .into_iter()
            .map(|w| w.chars().fold(0, |acc, c| acc + Self::letter_value(c)))
            .collect::<Vec<u32>>();
        res.sort();
        res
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
        let (a, b) = (self.letters(), other.letters());
        a.chars()
            .all(|c| a.matches(c).count() == b.matches(c).count())
    }
}
