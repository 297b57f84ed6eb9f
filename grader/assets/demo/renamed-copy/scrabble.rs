use std::collections::{BinaryHeap, HashSet};

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    pub fn new() -> Self {
        let hand: Vec<Tile> = (0..7).map(|_| Tile::new()).collect();
        Self::with_tiles(&hand).expect("seven were hand")
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Match on exactly seven tiles.
        if let [first, second, third, fourth, fifth, sixth, seventh] = *tiles {
            let tiles = [first, second, third, fourth, fifth, sixth, seventh];
            return Ok(Self { tiles });
        }
        Err(TileCountError { found: tiles.len() })
    }

    pub fn letters(&self) -> String {
        let mut text = String::with_capacity(7);
        text.extend(self.tiles.iter().map(Tile::letter));
        text
    }

    pub fn words(&self) -> Vec<String> {
        let mut result = vec![];
        'outer: for entry in dictionary::words() {
            // Track which tiles are gone.
            let mut used = [false; 7];
            for needed in entry.chars() {
                let slot = (0..7).find(|&i| !used[i] && self.tiles[i].letter() == needed);
                let Some(i) = slot else { continue 'outer };
                used[i] = true;
            }
            result.push(String::from(entry));
        }
        result
    }

    pub fn scores(&self) -> Vec<u32> {
        // Collect the scores, then order them.
        let mut pile = BinaryHeap::new();
        for word in self.words() {
            let add = |running, next| running + Self::letter_value(next);
            pile.push(word.chars().fold(0, add));
        }
        pile.into_sorted_vec()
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
    fn eq(&self, other: &Self) -> bool {
        // Ignore the order of the tiles.
        let left: HashSet<char> = self.letters().chars().collect();
        let right: HashSet<char> = other.letters().chars().collect();
        left == right
    }
}
