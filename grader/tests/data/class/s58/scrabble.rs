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
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            Ok(Scrabble {
                tiles: tiles.try_into().unwrap(),
            })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = self.letters();
        let mut playable = Vec::new();
        for word in dictionary::words() {
            // keep the word if no letter is more frequent in it than in the rack
            let fits = word
                .chars()
                .all(|c| word.matches(c).count() <= rack.matches(c).count());
            if fits {
                playable.push(word.to_string());
            }
        }
        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // total up each word, then put the totals in ascending order
        let mut totals = Vec::new();
        for word in self.words() {
            let total: u32 = word.chars().map(|c| Self::letter_value(c)).sum();
            totals.push(total);
        }
        totals.sort();
        totals
    }

    /// First and second moments of the letter codes. Neither depends on order.
    fn moments(&self) -> (u64, u64) {
        let mut sum = 0;
        let mut sum_of_squares = 0;
        for tile in self.tiles {
            let code = tile.letter() as u64;
            sum += code;
            sum_of_squares += code * code;
        }
        (sum, sum_of_squares)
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
        // The sum alone would confuse AD with BC, so compare the spread as well.
        self.moments() == other.moments()
    }
}
