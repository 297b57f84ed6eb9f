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
        let s = Scrabble { tiles: [Tile::new(),Tile::new(),Tile::new(),Tile::new(),Tile::new(),Tile::new(),Tile::new()] };
        return s;
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() != 7 {
          let e = TileCountError { found: tiles.len() };
          return Err(e);
        }
        let mut s = Scrabble::new();
        let mut i = 0;
        while i < 7 {
          s.tiles[i] = tiles[i];
          i = i + 1;
        }
        return Ok(s);
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut s = String::new();
        let mut i = 0;
        while i < 7 {
          s.push(self.tiles[i].letter());
          i = i + 1;
        }
        return s;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut list = Vec::new();
        for w in dictionary::words() {
          if w.len() < 7 {
            let mut used = [0,0,0,0,0,0,0];
            let mut got = 0;
            for c in w.chars() {
              let mut i = 0;
              while i < 7 {
                if used[i] == 0 && self.tiles[i].letter() == c {
                  used[i] = 1;
                  got = got + 1;
                  break;
                }
                i = i + 1;
              }
            }
            if got == w.len() {
              list.push(w.to_string());
            }
          }
        }
        return list;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut list2 = Vec::new();
        let mut x = 0;
        for w in self.words() {
          for c in w.chars() {
            x = x + Self::letter_value(c);
          }
          list2.push(x);
          x = 0;
        }
        list2.sort();
        return list2;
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
        let mut a = Vec::new();
        let mut b = Vec::new();
        let mut i = 0;
        while i < 7 {
          a.push(self.tiles[i].letter());
          b.push(other.tiles[i].letter());
          i = i + 1;
        }
        a.sort();
        b.sort();
        if a == b {
          return true;
        } else {
          return false;
        }
    }
}
