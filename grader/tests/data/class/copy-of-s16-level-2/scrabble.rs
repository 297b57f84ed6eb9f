//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const HAND_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::with_letter('\0'); HAND_SIZE];
        let mut pos: usize = 0;
        while pos < HAND_SIZE {
            hand[pos] = Tile::new();
            pos += 1;
        }
        return Scrabble { tiles: hand };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        let mut hand = [Tile::with_letter('\0'); HAND_SIZE];
        let amount: usize = given.len();
        let mut pos: usize = 0;
        if amount != HAND_SIZE {
            return Err(TileCountError { found: amount });
        }
        // move them over
        while pos < amount {
            hand[pos] = given[pos];
            pos += 1;
        }
        return Ok(Scrabble { tiles: hand });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::with_capacity(HAND_SIZE);
        for pos in 0..HAND_SIZE {
            joined.push(self.tiles[pos].letter());
        }
        return joined;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut spellable: Vec<String> = Vec::new();
        for entry in dictionary::words() {
            if self.count_covered(entry) == entry.len() {
                spellable.push(String::from(entry));
            }
        }
        return spellable;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let spellable = self.words();
        let mut totals: Vec<u32> = vec![0; spellable.len()];
        for pos in 0..spellable.len() {
            for symbol in spellable[pos].chars() {
                totals[pos] += Self::letter_value(symbol);
            }
        }
        // shift each score left until it is in place
        for pos in 1..totals.len() {
            let current = totals[pos];
            let mut slot = pos;
            while slot > 0 && totals[slot - 1] > current {
                totals[slot] = totals[slot - 1];
                slot -= 1;
            }
            totals[slot] = current;
        }
        return totals;
    }

    /// How far into the string we get before the rack runs short.
    fn count_covered(&self, target: &str) -> usize {
        let mut taken = [false; HAND_SIZE];
        let mut covered: usize = 0;
        for symbol in target.chars() {
            let mut slot: usize = 0;
            while slot < HAND_SIZE && (taken[slot] || self.tiles[slot].letter() != symbol) {
                slot += 1;
            }
            if slot == HAND_SIZE {
                break;
            }
            taken[slot] = true;
            covered += 1;
        }
        return covered;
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
    fn eq(&self, rhs: &Self) -> bool {
        return self.count_covered(&rhs.letters()) == HAND_SIZE;
    }
}
