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
        let mut t = [Tile::new(); 7];
        for i in 1..7 { t[i] = Tile::new(); }
        Scrabble { tiles: t }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let n = tiles.len();
        if n != 7 { return Err(TileCountError { found: n }); }
        let mut t = [tiles[0]; 7];
        t.copy_from_slice(tiles); /* memcpy */
        Ok(Scrabble { tiles: t })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut s = String::new();
        for i in 0..7 { s.push(self.tiles[i].letter()); }
        s
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let h = hist(&self.letters());
        let mut v = Vec::new();
        for w in dictionary::words() {
            let mut c = h;
            let mut ok = true;
            for b in w.bytes() {
                let k = b as usize;
                if c[k] == 0 { ok = false; break; }
                c[k] -= 1;
            }
            if ok { v.push(w.to_string()); }
        }
        v
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut v = Vec::new();
        for w in self.words() {
            let mut n = 0;
            for c in w.chars() { n += Self::letter_value(c); }
            v.push(n);
        }
        v.sort();
        v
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
        hist(&self.letters()) == hist(&other.letters())
    }
}

/* byte histogram */
fn hist(s: &str) -> [u8; 256] {
    let mut h = [0; 256];
    for b in s.bytes() { h[b as usize] += 1; }
    h
}
