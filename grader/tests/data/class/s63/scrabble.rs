//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

fn counter(s: &str) -> HashMap<char, i32> {
    let mut d = HashMap::new();
    for c in s.chars() {
        *d.entry(c).or_insert(0) += 1;
    }
    d
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // Hint: Each of the seven tiles needs its own draw from the bag.
        Self { tiles: [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()] }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() })
        }
        Ok(Self { tiles: tiles.try_into().unwrap() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        self.tiles.iter().map(|x| x.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let have = counter(&self.letters());
        let mut res = vec![];
        for w in dictionary::words() {
            if w.len() < 7 {
                let need = counter(w);
                if need.iter().all(|(k, v)| have.contains_key(k) && have[k] >= *v) {
                    res.push(w.to_string());
                }
            }
        }
        // println!("{:?}", res);
        res
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut res: Vec<u32> = self.words().iter().map(|w| w.chars().map(|c| Self::letter_value(c)).sum()).collect();
        res.sort();
        res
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
        counter(&self.letters()) == counter(&other.letters())
    }
}
