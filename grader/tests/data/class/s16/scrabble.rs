//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const NUM_TILES: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut rack = [Tile::with_letter('\0'); NUM_TILES];
        let mut i: usize = 0;

        while i < NUM_TILES {
            rack[i] = Tile::new();
            i += 1;
        }

        return Scrabble { tiles: rack };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let mut rack = [Tile::with_letter('\0'); NUM_TILES];
        let len: usize = tiles.len();
        let mut i: usize = 0;

        if len != NUM_TILES {
            return Err(TileCountError { found: len });
        }

        /* length is known to be good, copy element by element */
        while i < len {
            rack[i] = tiles[i];
            i += 1;
        }

        return Ok(Scrabble { tiles: rack });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut buf = String::with_capacity(NUM_TILES);

        for i in 0..NUM_TILES {
            buf.push(self.tiles[i].letter());
        }

        return buf;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut list: Vec<String> = Vec::new();

        for word in dictionary::words() {
            if self.match_tiles(word) == word.len() {
                list.push(String::from(word));
            }
        }

        return list;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let list = self.words();
        let mut points: Vec<u32> = vec![0; list.len()];

        for i in 0..list.len() {
            for ch in list[i].chars() {
                points[i] += Self::letter_value(ch);
            }
        }

        /* insertion sort, smallest first */
        for i in 1..points.len() {
            let key = points[i];
            let mut j = i;

            while j > 0 && points[j - 1] > key {
                points[j] = points[j - 1];
                j -= 1;
            }
            points[j] = key;
        }

        return points;
    }

    /*
     * match_tiles: pair each character of text with an unused tile.
     * Stops at the first one with no tile. Returns the number paired.
     */
    fn match_tiles(&self, text: &str) -> usize {
        let mut used = [false; NUM_TILES];
        let mut matched: usize = 0;

        for ch in text.chars() {
            let mut j: usize = 0;

            while j < NUM_TILES && (used[j] || self.tiles[j].letter() != ch) {
                j += 1;
            }
            if j == NUM_TILES {
                break; /* ran off the end */
            }
            used[j] = true;
            matched += 1;
        }

        return matched;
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
        return self.match_tiles(&other.letters()) == NUM_TILES;
    }
}
