//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const RACK_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles = [Tile::with_letter('?'); RACK_SIZE];
        for slot in &mut tiles {
            *slot = Tile::new();
        }
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != RACK_SIZE {
            return Err(TileCountError { found: tiles.len() });
        }

        let mut copied = [Tile::with_letter('?'); RACK_SIZE];
        for (i, tile) in tiles.iter().enumerate() {
            copied[i] = *tile;
        }
        Ok(Scrabble { tiles: copied })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut letters = String::with_capacity(RACK_SIZE);
        for tile in self.tiles.iter() {
            letters.push(tile.letter());
        }
        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut spelled = Vec::new();

        // Keep the dictionary words where every letter could claim its own tile.
        for word in dictionary::words() {
            if self.claim_tiles(word) {
                spelled.push(word.into());
            }
        }
        spelled
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = Vec::new();

        // Each score is slotted in after the smaller ones, so the list stays sorted.
        for word in self.words() {
            let score = Self::word_value(&word);
            let mut index = 0;
            while index < scores.len() && scores[index] < score {
                index += 1;
            }
            scores.insert(index, score);
        }
        scores
    }

    /// Tries to give each letter a free tile. `in_use` works like a status register:
    /// bit i goes high once tile i is taken.
    fn claim_tiles(&self, word: &str) -> bool {
        let mut in_use: u8 = 0b0000_0000;
        for letter in word.chars() {
            let before = in_use;
            for i in 0..RACK_SIZE {
                if in_use & (1 << i) == 0 && self.tiles[i].letter() == letter {
                    in_use |= 1 << i;
                    break;
                }
            }
            if in_use == before {
                return false; // no bit got set, so no tile was free
            }
        }
        true
    }

    /// Points for one word.
    fn word_value(word: &str) -> u32 {
        let mut value = 0;
        for letter in word.chars() {
            value += Self::letter_value(letter);
        }
        value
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
        // Tick our tiles off against theirs. Nothing should be left over at the end.
        let mut unmatched = other.tiles.to_vec();
        for tile in self.tiles {
            for i in 0..unmatched.len() {
                if unmatched[i] == tile {
                    unmatched.swap_remove(i);
                    break;
                }
            }
        }
        unmatched.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_a_only_spells_aa() {
        let rack = Scrabble::with_tiles(&[Tile::with_letter('A'); 7]).unwrap();
        assert_eq!(rack.words(), vec!["AA"]);
        assert_eq!(rack.scores(), vec![2]);
    }
}
