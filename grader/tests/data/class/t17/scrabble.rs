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
        let mut lst = vec![];
        for _ in 0..7 {
            lst.push(Tile::new());
        }
        Scrabble::with_tiles(&lst).unwrap()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            let t = [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]];
            Ok(Scrabble { tiles: t })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut s = "".to_string();
        for t in self.tiles.iter() {
            s += &t.letter().to_string();
        }
        s
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let hand = self.letters();
        let mut ans = vec![];
        for word in dictionary::words() {
            let mut good = true;
            for x in word.chars() {
                if word.matches(x).count() > hand.matches(x).count() {
                    good = false;
                    break;
                }
            }
            if good {
                ans.push(word.to_string());
            }
        }
        ans
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut ans = vec![];
        for word in self.words() {
            let mut pts = 0;
            for x in word.chars() {
                pts += Scrabble::letter_value(x);
            }
            ans.push(pts);
        }
        ans.sort();
        ans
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
        let a = self.letters();
        let b = other.letters();
        for x in a.chars() {
            if !b.contains(x) {
                return false;
            }
        }
        // other way round too
        for x in b.chars() {
            if !a.contains(x) {
                return false;
            }
        }
        true
    }
}
