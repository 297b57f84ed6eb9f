//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashSet;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand: Vec<Tile> = Vec::new();
        while hand.len() < 7 {
            hand.push(Tile::new());
        }
        Scrabble {
            tiles: hand.try_into().unwrap(),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let hand = tiles.to_vec();
        Ok(Scrabble {
            tiles: hand.try_into().unwrap(),
        })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut builder = String::with_capacity(7);
        for tile in self.tiles.iter() {
            builder.push(tile.letter());
        }
        builder
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Overgenerate and filter: derive every string the tiles allow, then keep
        // the ones that are attested in the lexicon.
        let mut candidates: HashSet<String> = HashSet::new();
        let terminals: Vec<char> = self.letters().chars().collect();
        Self::derive(String::new(), terminals, &mut candidates);

        let mut attested: Vec<String> = Vec::new();
        for lexeme in dictionary::words() {
            if candidates.contains(lexeme) {
                attested.push(String::from(lexeme));
            }
        }
        attested
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Score the words one by one and sort at the end.
        let mut results: Vec<u32> = Vec::new();
        for lexeme in self.words().iter() {
            results.push(Self::get_score(lexeme));
        }
        results.sort();
        results
    }

    // Recursive. Records the stem, then tries each remaining letter as a suffix.
    fn derive(stem: String, remaining: Vec<char>, candidates: &mut HashSet<String>) {
        // base case: out of tiles
        if remaining.is_empty() {
            return;
        }
        candidates.insert(stem.clone());
        for i in 0..remaining.len() {
            let mut rest = remaining.clone();
            let suffix = rest.remove(i);
            Self::derive(format!("{stem}{suffix}"), rest, candidates);
        }
    }

    // Adds up the letter values of one word.
    fn get_score(lexeme: &str) -> u32 {
        let mut score = 0;
        for c in lexeme.chars() {
            score += Self::letter_value(c);
        }
        score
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
        // Pair each of our tiles off with one of theirs. None should be left over.
        let mut unpaired = other.tiles.to_vec();
        for tile in self.tiles.iter() {
            if let Some(index) = unpaired.iter().position(|t| t == tile) {
                unpaired.remove(index);
            }
        }
        unpaired.is_empty()
    }
}
