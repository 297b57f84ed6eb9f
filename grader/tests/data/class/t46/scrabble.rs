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
        let mut T = [Tile::with_letter('A'); 7];
        let mut k = 0;
        while k < 7 {
            T[k] = Tile::new();
            k += 1;
        }
        Self { tiles: T }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let N = tiles.len();
        if N == 7 {
            let mut T = [Tile::with_letter('A'); 7];
            for k in 0..N {
                T[k] = tiles[k];
            }
            Ok(Self { tiles: T })
        } else {
            Err(TileCountError { found: N })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut s = String::new();
        for k in 0..7 {
            let c = self.tiles[k].letter();
            s.push(c);
        }
        s
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let r = vector(&self.letters());
        let mut W = Vec::new();
        for w in dictionary::words() {
            let v = vector(w);
            let mut m = 0;
            for k in 0..26 {
                m = m.min(r[k] - v[k]);
            }
            if m >= 0 {
                W.push(w.to_string());
            }
        }
        W
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut S = Vec::new();
        for w in self.words() {
            let mut s = 0;
            for c in w.chars() {
                s += Self::letter_value(c);
            }
            let mut k = 0;
            while k < S.len() && S[k] < s {
                k += 1;
            }
            S.insert(k, s);
        }
        S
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
        for i in 0..7 {
            let mut d = 0;
            for j in 0..7 {
                if self.tiles[j] == self.tiles[i] {
                    d += 1;
                }
                if other.tiles[j] == self.tiles[i] {
                    d -= 1;
                }
            }
            if d != 0 {
                return false;
            }
        }
        true
    }
}

fn vector(w: &str) -> [i32; 26] {
    let mut v = [0; 26];
    for c in w.chars() {
        if 'A' <= c && c <= 'Z' {
            v[c as usize - 65] += 1;
        }
    }
    v
}
