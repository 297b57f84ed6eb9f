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
        let fresh_rack = Scrabble {
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        };
        return fresh_rack;
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        if given.len() != 7 {
            let wrong_count = TileCountError { found: given.len() };
            return Err(wrong_count);
        }

        let mut rack = Scrabble::new();
        let mut slot = 0;
        while slot < 7 {
            rack.tiles[slot] = given[slot];
            slot = slot + 1;
        }

        return Ok(rack);
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::new();
        let mut slot = 0;

        while slot < 7 {
            joined.push(self.tiles[slot].letter());
            slot = slot + 1;
        }

        return joined;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut playable = Vec::new();

        for entry in dictionary::words() {
            if entry.len() < 7 {
                // 1 means that tile is already spent on this word
                let mut spent = [0, 0, 0, 0, 0, 0, 0];
                let mut covered = 0;

                for needed in entry.chars() {
                    let mut slot = 0;
                    while slot < 7 {
                        if spent[slot] == 0 && self.tiles[slot].letter() == needed {
                            spent[slot] = 1;
                            covered = covered + 1;
                            break;
                        }
                        slot = slot + 1;
                    }
                }

                if covered == entry.len() {
                    playable.push(entry.to_string());
                }
            }
        }

        return playable;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut all_points = Vec::new();
        let mut running = 0;

        // total up each playable word
        for entry in self.words() {
            for symbol in entry.chars() {
                running = running + Self::letter_value(symbol);
            }
            all_points.push(running);
            running = 0;
        }

        all_points.sort();
        return all_points;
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
    fn eq(&self, rhs: &Self) -> bool {
        let mut left = Vec::new();
        let mut right = Vec::new();

        let mut slot = 0;
        while slot < 7 {
            left.push(self.tiles[slot].letter());
            right.push(rhs.tiles[slot].letter());
            slot = slot + 1;
        }

        // matching racks look identical once in alphabetical order
        left.sort();
        right.sort();

        if left == right { return true; } else { return false; }
    }
}
