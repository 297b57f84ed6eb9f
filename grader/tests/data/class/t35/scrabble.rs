//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // NB [Tile::new(); 7] gives the same tile seven times!!
        let drawn: Vec<Tile> = (0..7).map(|_| Tile::new()).collect();
        Self {
            tiles: drawn.try_into().unwrap(),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if let Ok(seven) = tiles.try_into() {
            Ok(Self { tiles: seven })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output = String::new();
        self.tiles.iter().for_each(|t| output.push(t.letter()));
        output
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Try every arrangement of the tiles (recursion, like the n-queens lecture)
        // and look each up with a binary search, since the list is sorted.
        let list: Vec<&str> = dictionary::words().collect();
        let pool: Vec<char> = self.letters().chars().collect();
        let mut answers = Vec::new();
        Self::explore(String::new(), pool, &list, &mut answers);

        // get rid of the repeats and put them in order
        answers.dedup();
        answers.sort();
        answers
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // turn each word into its score, then sort
        let mut output: Vec<u32> = self
            .words()
            .iter()
            .map(|answer| {
                let mut sum = 0;
                for c in answer.chars() {
                    sum += Self::letter_value(c);
                }
                sum
            })
            .collect();
        output.sort();
        output
    }

    // Saves so_far if it is a word, then tries putting each unused tile on the end.
    // Base case: the pool is empty so the loop doesn't run.
    fn explore(so_far: String, pool: Vec<char>, list: &Vec<&str>, answers: &mut Vec<String>) {
        if list.binary_search(&so_far.as_str()).is_ok() {
            answers.push(so_far.clone());
        }
        for i in 0..pool.len() {
            let mut smaller_pool = pool.clone();
            let next = smaller_pool.remove(i);
            Self::explore(format!("{}{}", so_far, next), smaller_pool, list, answers);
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
        // sort copies of both racks by letter then compare
        let (mut left, mut right) = (self.tiles, other.tiles);
        left.sort_by_key(|t| t.letter());
        right.sort_by_key(|t| t.letter());
        left == right
    }
}
