//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const NTILES: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles = [Tile::with_letter('?'); NTILES];
        for slot in &mut tiles {
            *slot = Tile::new();
        }
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        if found != NTILES {
            return Err(TileCountError { found });
        }
        let mut dst = [tiles[0]; NTILES];
        dst.copy_from_slice(tiles);
        Ok(Self { tiles: dst })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        String::from_iter(self.tiles.map(|tile| tile.letter()))
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = self.tiles.map(|tile| tile.letter());
        let mut hits = Vec::new();

        // One pass over the list, no allocation except for hits.
        'next_word: for word in dictionary::words() {
            // Bit i is set once tile i has been spent.
            let mut spent: u8 = 0;
            'next_char: for ch in word.chars() {
                for i in 0..NTILES {
                    if spent & (1 << i) == 0 && rack[i] == ch {
                        spent |= 1 << i;
                        continue 'next_char;
                    }
                }
                continue 'next_word;
            }
            hits.push(word.to_owned());
        }
        hits
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let words = self.words();
        let mut totals = Vec::with_capacity(words.len());

        for word in &words {
            totals.push(word.chars().map(Self::letter_value).sum::<u32>());
        }
        totals.sort_unstable();
        totals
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
        // Sort stack copies, then compare.
        let mut lhs = self.tiles;
        let mut rhs = other.tiles;
        lhs.sort_by_key(|tile| tile.letter());
        rhs.sort_by_key(|tile| tile.letter());
        lhs == rhs
    }
}
