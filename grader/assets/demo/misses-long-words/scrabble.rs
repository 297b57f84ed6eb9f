use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    pub fn new() -> Self {
        Scrabble {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let n = tiles.len();
        if n < 7 || n > 7 {
            return Err(TileCountError { found: n });
        }
        Ok(Scrabble {
            tiles: std::array::from_fn(|i| tiles[i]),
        })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter().to_string()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        let mut wordList = Vec::new();
        // Long words can never be made, so skip them.
        for w in dictionary::words().filter(|w| w.len() < 7) {
            let mut letterCounts = self.counts();
            let mut possible = true;
            for c in w.chars() {
                let left = letterCounts.entry(c).or_insert(0);
                *left -= 1;
                possible = possible && *left >= 0;
            }
            if possible {
                wordList.push(w.to_string());
            }
        }
        wordList
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut all = Vec::new();
        for w in self.words().iter() {
            all.push(w.chars().map(|c| Scrabble::letter_value(c)).sum::<u32>());
        }
        all.sort();
        all
    }

    pub fn counts(&self) -> HashMap<char, i32> {
        let mut counts = HashMap::new();
        for t in &self.tiles {
            *counts.entry(t.letter()).or_insert(0) += 1;
        }
        counts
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
        self.counts() == other.counts()
    }
}
