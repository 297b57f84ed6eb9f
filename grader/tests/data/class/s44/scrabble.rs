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
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // A slice pattern (chapter 19) matches only when there are exactly seven tiles.
        match *tiles {
            [a, b, c, d, e, f, g] => Ok(Scrabble {
                tiles: [a, b, c, d, e, f, g],
            }),
            _ => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::with_capacity(7);
        for tile in self.tiles {
            text.push(tile.letter());
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut matches: Vec<String> = Vec::new();
        for word in dictionary::words() {
            // Play each tile in turn against the word, removing one matching letter.
            let mut missing = word.to_string();
            for tile in self.tiles {
                if let Some(index) = missing.find(tile.letter()) {
                    missing.remove(index);
                }
            }
            // If nothing is left over then the tiles covered the whole word.
            if missing.is_empty() {
                matches.push(word.to_string());
            }
        }
        matches
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut all_scores: Vec<u32> = Vec::new();
        for word in self.words() {
            all_scores.push(Scrabble::score_word(&word));
        }
        all_scores.sort();
        all_scores
    }

    /// Works out the score of a single word.
    fn score_word(word: &str) -> u32 {
        word.chars().map(|c| Scrabble::letter_value(c)).sum()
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
        // Check in both directions, otherwise AAAAAAA would be equal to BAAAAAA.
        self.tiles.iter().all(|tile| other.tiles.contains(tile))
            && other.tiles.iter().all(|tile| self.tiles.contains(tile))
    }
}
