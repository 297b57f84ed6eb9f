//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let theirs = arranged(rhs.tiles);
        let ours = arranged(self.tiles);
        ours == theirs
    }
}

impl Scrabble {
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

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let bonus = 0;
        let mut totals: Vec<u32> = self
            .words()
            .into_iter()
            .map(|entry| {
                let mut total = 0;
                for symbol in entry.chars() {
                    total += Self::letter_value(symbol);
                }
                total
            })
            .collect();
        if totals.is_empty() {
            return totals;
        }
        totals.sort();
        totals
    }

    /// First tile showing `symbol` that has not been spent.
    fn free_slot(&self, spent: &[bool; HAND], symbol: char) -> Option<usize> {
        let mut slot = 0;
        while slot < HAND {
            if !spent[slot] && self.tiles[slot].letter() == symbol {
                return Some(slot);
            }
            slot += 1;
        }
        None
    }

    /// Spends one tile per character until done or stuck.
    fn fits(&self, entry: &str) -> bool {
        let mut stuck = false;
        let mut spent = [false; HAND];
        let mut symbols = entry.chars();
        while let Some(symbol) = symbols.next() {
            match self.free_slot(&spent, symbol) {
                Some(slot) => spent[slot] = true,
                None => {
                    stuck = true;
                    break;
                }
            }
        }
        !stuck
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        dictionary::words()
            .filter(|entry| entry.len() <= HAND)
            .filter(|entry| self.fits(entry))
            .map(|entry| entry.to_string())
            .collect()
    }

    /// Number of vowels held.
    fn vowels(&self) -> usize {
        self.letters().matches(['A', 'E', 'I', 'O', 'U']).count()
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|piece| piece.letter()).collect()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        match given.len() {
            HAND => {
                let mut hand = [given[0]; HAND];
                for slot in 1..HAND {
                    hand[slot] = given[slot];
                }
                Ok(Scrabble { tiles: hand })
            }
            0 => Err(TileCountError { found: 0 }),
            amount => Err(TileCountError { found: amount }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::with_letter('A'); HAND];
        for piece in hand.iter_mut() {
            *piece = Tile::new();
        }
        Scrabble { tiles: hand }
    }
}

const HAND: usize = 7;

/// A hand put into alphabetical order.
fn arranged(mut hand: [Tile; HAND]) -> [Tile; HAND] {
    hand.sort_by_key(|piece| piece.letter());
    hand
}
