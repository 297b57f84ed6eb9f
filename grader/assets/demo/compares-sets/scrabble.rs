use std::collections::{BinaryHeap, HashSet};

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    pub fn new() -> Self {
        let drawn: Vec<Tile> = (0..7).map(|_| Tile::new()).collect();
        Self::with_tiles(&drawn).expect("seven were drawn")
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Anything other than seven falls through to the error.
        if let [first, second, third, fourth, fifth, sixth, seventh] = *tiles {
            let tiles = [first, second, third, fourth, fifth, sixth, seventh];
            return Ok(Self { tiles });
        }
        Err(TileCountError { found: tiles.len() })
    }

    pub fn letters(&self) -> String {
        let mut joined = String::with_capacity(7);
        joined.extend(self.tiles.iter().map(Tile::letter));
        joined
    }

    pub fn words(&self) -> Vec<String> {
        let mut playable = vec![];
        'candidates: for candidate in dictionary::words() {
            // A flag for each tile remembers that it is spoken for.
            let mut taken = [false; 7];
            for wanted in candidate.chars() {
                let free = (0..7).find(|&i| !taken[i] && self.tiles[i].letter() == wanted);
                let Some(i) = free else { continue 'candidates };
                taken[i] = true;
            }
            playable.push(String::from(candidate));
        }
        playable
    }

    pub fn scores(&self) -> Vec<u32> {
        // The heap hands them back from smallest to largest.
        let mut heap = BinaryHeap::new();
        for word in self.words() {
            let add = |sofar, next| sofar + Self::letter_value(next);
            heap.push(word.chars().fold(0, add));
        }
        heap.into_sorted_vec()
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
        // A set does not care what order the letters came in.
        let mine: HashSet<char> = self.letters().chars().collect();
        let yours: HashSet<char> = other.letters().chars().collect();
        mine == yours
    }
}
