//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::{BTreeSet, HashSet};

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        <[Tile; 7]>::try_from(tiles)
            .map(|tiles| Self { tiles })
            .map_err(|_| TileCountError { found: tiles.len() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // There are at most 13,699 ways to lay out 1 to 7 tiles. Generate them all,
        // then see which ones are in the dictionary.
        let mut candidates = HashSet::new();
        self.arrange(&mut String::new(), &mut [false; 7], &mut candidates);

        // A BTreeSet iterates in sorted order.
        let found: BTreeSet<&str> = dictionary::words()
            .filter(|word| candidates.contains(*word))
            .collect();
        found.into_iter().map(str::to_string).collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let score = |word: &String| word.chars().fold(0, |sum, c| sum + Self::letter_value(c));
        let mut scores: Vec<u32> = self.words().iter().map(score).collect();
        scores.sort_unstable();
        scores
    }

    /// Backtracking: adds to `out` every string made by extending `prefix` with unused tiles.
    fn arrange(&self, prefix: &mut String, used: &mut [bool; 7], out: &mut HashSet<String>) {
        for (i, tile) in self.tiles.iter().enumerate() {
            if used[i] {
                continue;
            }
            used[i] = true;
            prefix.push(tile.letter());

            out.insert(prefix.clone());
            self.arrange(prefix, used, out);

            // undo the choice before trying the next tile
            prefix.pop();
            used[i] = false;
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
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        // Multiset equality: every tile must occur equally often on both sides.
        let count = |rack: &Self, tile: &Tile| rack.tiles.iter().filter(|&t| t == tile).count();
        self.tiles
            .iter()
            .all(|tile| count(self, tile) == count(other, tile))
    }
}
