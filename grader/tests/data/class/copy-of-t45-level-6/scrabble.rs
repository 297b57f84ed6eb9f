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

/// Collects into `seen` the strings that can be grown from `prefix` with the letters in `pool`.
fn grow(seen: &mut HashSet<String>, prefix: String, pool: Vec<char>) {
    if !pool.is_empty() {
        let mut pick = 0;
        while pick < pool.len() {
            let (next, smaller) = take_out(&pool, pick);
            grow(seen, format!("{prefix}{next}"), smaller);
            pick += 1;
        }

        seen.insert(prefix.clone());
    }
}

/// Splits the letter at `pick` from the others.
fn take_out(pool: &Vec<char>, pick: usize) -> (char, Vec<char>) {
    let mut smaller = pool.clone();
    let next = smaller.remove(pick);
    (next, smaller)
}

/// Throws away one copy of `piece`, if the pile has any.
fn discard(pile: &mut Vec<Tile>, piece: &Tile) {
    match pile.iter().position(|held| held == piece) {
        None => {}
        Some(spot) => {
            pile.remove(spot);
        }
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let mut pile = rhs.tiles.to_vec();
        if pile.len() > 7 {
            return false;
        }

        // Equal racks cancel out completely.
        self.tiles.iter().for_each(|piece| discard(&mut pile, piece));
        pile.is_empty()
    }
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().fold(String::with_capacity(7), |mut text, piece| {
            text.push(piece.letter());
            text
        })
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
        let bingo_bonus = 50;
        let mut points: Vec<u32> = self
            .words()
            .iter()
            .map(|entry| entry.chars().fold(0, |sum, ch| sum + Self::letter_value(ch)))
            .collect();

        points.sort();
        points
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        if self.tiles.is_empty() {
            return Vec::new();
        }

        // A word counts if it turns up among the ways of laying out our tiles.
        let seen = self.arrangements();
        dictionary::words()
            .filter(|entry| seen.contains(*entry))
            .map(String::from)
            .collect()
    }

    /// Ways of laying out the tiles, whether or not they are words.
    fn arrangements(&self) -> HashSet<String> {
        let pool: Vec<char> = self.letters().chars().collect();
        let mut seen: HashSet<String> = HashSet::new();

        grow(&mut seen, String::new(), pool);
        seen
    }

    /// Whether the rack has this letter.
    fn holds(&self, face: char) -> bool {
        self.letters().contains(face)
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError> {
        match input.len() {
            7 => Ok(Self::pack(input.to_vec())),
            amount => Err(TileCountError { found: amount }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self::pack((0..7).map(|_| Tile::new()).collect())
    }

    /// Turns a list of exactly seven tiles into a rack.
    fn pack(pieces: Vec<Tile>) -> Self {
        Scrabble { tiles: pieces.try_into().unwrap() }
    }
}
