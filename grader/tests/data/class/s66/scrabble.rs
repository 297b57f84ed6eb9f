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
        let mut rack = [Tile::new(); 7];
        for i in 0..7 {
          rack[i] = Tile::new();
        }
        Self { tiles: rack }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
          let mut rack = [Tile::new(); 7];
          for i in 0..7 {
            rack[i] = tiles[i];
          }
          Ok(Self { tiles: rack })
        }
        else {
          Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output = String::new();
        for i in 0..7 {
          output.push(self.tiles[i].letter());
        }
        output
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut output = Vec::new();
        let rack = self.letters();
        for word in dictionary::words() {
          let mut spare = rack.clone();
          let mut fault = false;
          for c in word.chars() {
            match spare.find(c) {
              Some(pos) => { spare.remove(pos); }   // TILE USED UP
              None => { fault = true; break; }      // NO TILE FOR THIS LETTER
            }
          }
          if !fault { output.push(word.to_string()); }
        }
        output
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut output = Vec::new();
        for word in self.words() {
          let mut total = 0;
          for c in word.chars() {
            total += Self::letter_value(c);
          }
          output.push(total);
        }
        output.sort();   // LOW TO HIGH
        output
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
        // CHECK BOTH WAYS ROUND
        for i in 0..7 {
          if !other.tiles.contains(&self.tiles[i]) { return false; }
          if !self.tiles.contains(&other.tiles[i]) { return false; }
        }
        true
    }
}
