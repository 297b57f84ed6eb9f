//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let newTiles = [0; 7].map(|_| Tile::new());
        return Self { tiles: newTiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            return Ok(Self { tiles: tiles.try_into().unwrap() });
        } else {
            return Err(TileCountError { found: tiles.len() });
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        return self.tiles.iter().map(|t| t.letter()).collect::<String>();
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let myLetters = self.letters();

        let canSpell = |word: &str| {
            let mut arr: Vec<char> = myLetters.chars().collect();
            for c in word.chars() {
                // indexOf + splice basically
                let idx = arr.iter().position(|x| *x == c);
                if idx.is_none() {
                    return false;
                }
                arr.remove(idx.unwrap());
            }
            return true;
        };

        return dictionary::words().filter(|w| canSpell(w)).map(|w| w.to_string()).collect();
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // fold = reduce
        let mut result: Vec<u32> = self.words()
            .iter()
            .map(|w| w.chars().fold(0, |acc, c| acc + Self::letter_value(c)))
            .collect();
        result.sort_by(|a, b| a.cmp(b));
        // println!("{:?}", result);
        return result;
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
        let mut arr1: Vec<char> = self.letters().chars().collect();
        let mut arr2: Vec<char> = other.letters().chars().collect();
        arr1.sort();
        arr2.sort();
        return arr1 == arr2;
    }
}
