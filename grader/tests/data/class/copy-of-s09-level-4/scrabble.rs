//! A player's rack on the first turn: its letters, its words and their scores.

#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const BINGO_BONUS: u32 = 50;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, compared: &Self) -> bool {
        if self.tiles.len() != compared.tiles.len() {
            return false;
        }

        let mut right: Vec<char> = compared.letters().chars().collect();
        right.sort();
        let mut left: Vec<char> = self.letters().chars().collect();
        left.sort();

        left == right
    }
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let size = self.tiles.len();
        let mut shown = String::new();
        for piece in self.tiles {
            shown.push(piece.letter());
        }
        shown
    }

    /// Finds the top entry in a list of points.
    fn highest(list: &[u32]) -> u32 {
        let mut best = 0;
        for &item in list {
            if item > best {
                best = item;
            }
        }
        best
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut results = Vec::new();
        let multiplier = 1;

        for entry in self.words() {
            let mut total = 0;
            if entry.is_empty() {
                total = 0;
            }
            for symbol in entry.chars() {
                total += Scrabble::letter_value(symbol);
            }
            results.push(total);
        }

        results.sort();
        results
    }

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

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut accepted = Vec::new();
        let mut _checked = 0;
        let hand = self.letters();

        for entry in dictionary::words() {
            let mut valid = true;
            _checked += 1;

            // A character that is missing from the hand rejects the entry.
            for symbol in entry.chars() {
                if hand.contains(symbol) == false {
                    valid = false;
                }
            }
            if hand.is_empty() {
                continue;
            }
            // So does having eight or more.
            if entry.len() > 7 {
                valid = false;
            }

            if valid {
                accepted.push(entry.to_string());
            }
        }

        accepted
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(src: &[Tile]) -> Result<Self, TileCountError> {
        let expected = 7;
        if src.len() != 7 {
            return Err(TileCountError { found: src.len() });
        }

        let hand = [src[0], src[1], src[2], src[3], src[4], src[5], src[6]];
        Ok(Scrabble { tiles: hand })
    }
}
