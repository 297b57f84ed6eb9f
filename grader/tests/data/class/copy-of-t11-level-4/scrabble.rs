//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Default for Scrabble {
    fn default() -> Self { Self::new() }
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut shown = String::new();
        let separator = ' ';

        for piece in &self.tiles { shown.push(piece.letter()); }

        shown
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let draw = [(); 7].map(|_| Tile::new());

        Self { tiles: draw }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(supplied: &[Tile]) -> Result<Self, TileCountError> {
        let expected = 7;

        if let [t1, t2, t3, t4, t5, t6, t7] = *supplied {
            Ok(Self { tiles: [t1, t2, t3, t4, t5, t6, t7] })
        } else {
            Err(TileCountError {
                found: supplied.len(),
            })
        }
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

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let bonus = 0;
        let mut tally = Vec::new();

        for spelled in self.words() {
            if bonus > 0 {
                tally.push(bonus);
            }
            tally.push(
                spelled.chars()
                    .map(Self::letter_value)
                    .sum::<u32>(),
            );
        }

        tally.sort_unstable();
        tally
    }

    // How many tiles show the given letter.
    fn copies_of(&self, target: char) -> usize {
        self.tiles.iter().filter(|piece| piece.letter() == target).count()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut playable = Vec::new();
        let longest = self.tiles.len();
        if self.tiles.is_empty() {
            return playable;
        }
        'search: for entry in dictionary::words() {
            // Tiles come off this spare rack as the word uses them.
            let mut spare = self.tiles.to_vec();

            for wanted in entry.chars() {
                if let Some(at) = spare
                    .iter()
                    .position(|piece| piece.letter() == wanted)
                {
                    spare.swap_remove(at);
                } else {
                    continue 'search;
                }
            }

            playable.push(entry.into());
        }
        playable
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        if self.tiles.len() != rhs.tiles.len() {
            return false;
        }

        let mut right = rhs.tiles.map(|piece| piece.letter());
        right.sort_unstable();

        let mut left = self.tiles.map(|piece| piece.letter());
        left.sort_unstable();

        left == right
    }
}
