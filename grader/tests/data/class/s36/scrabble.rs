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
        Self {
            tiles: [(); 7].map(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // first_chunk gives the slice back as a fixed-size array, or None if the size is wrong.
        tiles
            .first_chunk::<7>()
            .map(|&tiles| Self { tiles })
            .ok_or(TileCountError { found: tiles.len() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = self.letters();

        // Keep a word when none of its letters occurs more often in it than in the rack.
        dictionary::words()
            .filter(|word| {
                word.chars()
                    .all(|c| word.matches(c).count() <= rack.matches(c).count())
            })
            .map(|word| word.to_owned())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Words come out alphabetically, so the totals need a sort of their own.
        let mut totals = self
            .words()
            .into_iter()
            .map(|word| word.chars().map(Self::letter_value).sum::<u32>())
            .collect::<Vec<_>>();
        totals.sort();
        totals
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
        // Sorting removes the order but keeps the duplicates.
        let mut ours: Vec<char> = self.letters().chars().collect();
        let mut theirs: Vec<char> = other.letters().chars().collect();
        ours.sort();
        theirs.sort();
        ours == theirs
    }
}
