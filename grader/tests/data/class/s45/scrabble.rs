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
        let mut tiles = [Tile::with_letter('A'); 7];
        for i in 0..7 {
            tiles[i] = Tile::new();
        }
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // copy the slice over into an array
        let mut rack = [tiles[0]; 7];
        for i in 0..7 {
            rack[i] = tiles[i];
        }
        Ok(Scrabble { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut found = Vec::new();
        for word in dictionary::words() {
            // start with the full rack and take a tile away for each letter
            let mut remaining = self.letters();
            let mut possible = true;
            for c in word.chars() {
                match remaining.find(c) {
                    Some(index) => {
                        remaining.remove(index);
                    }
                    None => {
                        possible = false;
                        break;
                    }
                }
            }
            if possible {
                found.push(word.to_string());
            }
        }
        found
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        // add up the letters of each word
        for word in self.words() {
            let mut total = 0;
            for c in word.chars() {
                total += Self::letter_value(c);
            }
            scores.push(total);
        }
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

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        // sort both so the order doesn't matter
        let mut mine: Vec<char> = self.letters().chars().collect();
        let mut theirs: Vec<char> = other.letters().chars().collect();
        mine.sort();
        theirs.sort();
        mine == theirs
    }
}
