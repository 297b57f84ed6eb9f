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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let mut v = vec![];
        while v.len() < 7 {
            v.push(Tile::new());
        }
        Self::with_tiles(&v).unwrap()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() != 7 {
            return Err(TileCountError{found: tiles.len()});
        }
        let arr: [Tile; 7] = tiles.to_vec().try_into().expect("should be 7");
        Ok(Self{tiles: arr})
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut s = "".to_string();
        for t in self.tiles.iter() {
            s.push(t.letter())
        }
        s
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut out = vec![];
        for w in dictionary::words() {
          let mut used = [false; 7];
          let mut n = 0;
          for c in w.chars() {
            for i in 0..7 {
              if self.tiles[i].letter() == c && used[i] == false {
                used[i] = true;
                n += 1;
                break;
              }
            }
          }
          if n == w.len() { out.push(w.to_string()); }
        }
        out
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut out = vec![];
        let mut sc = 0;
        for w in self.words() {
          for c in w.chars() {
            sc += Self::letter_value(c);
          }
          if !out.contains(&sc) { out.push(sc); } // only once
          sc = 0;
        }
        out.sort();
        out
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        let mut a = self.letters().into_bytes();
        let mut b = other.letters().into_bytes();
        a.sort(); b.sort();
        a == b
    }
}
