//! A player's rack on the first turn: its letters, its words and their scores.

#![allow(dead_code, unused_imports, unused_variables)]

use std::collections::HashSet;
use crate::{Tile, TileCountError, dictionary};

// puts the characters in abc order
fn sort_key(input: &str) -> Vec<char> {
    let mut key: Vec<char> = Vec::new();
    for ch in input.chars() {
        key.push(ch);
    }
    key.sort();
    key
}

// the bits of the pattern say which tiles to pick up
fn pick(hand: &[char], pattern: usize) -> Vec<char> {
    let mut bit = 0;
    let mut picked = Vec::new();
    while bit < 7 {
        if (pattern >> bit) % 2 == 1 {
            picked.push(hand[bit]);
        }
        bit += 1;
    }
    picked
}

// number of tiles a pattern uses
fn pattern_size(pattern: usize) -> u32 {
    pattern.count_ones()
}

// every way of choosing some tiles
fn all_choices(hand: &[char]) -> HashSet<Vec<char>> {
    let mut pattern = 1;
    let mut choices = HashSet::new();
    loop {
        if pattern == 128 { break choices; }
        choices.insert(pick(hand, pattern));
        pattern += 1;
    }
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Eq for Scrabble {}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let right = sort_key(&rhs.letters());
        let left = sort_key(&self.letters());
        if left != right { return false; }
        true
    }
}

impl Scrabble {
    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(list: &[Tile]) -> Result<Self, TileCountError> {
        if let Ok(seven) = list.try_into() {
            return Ok(Self { tiles: seven });
        }
        let length = list.len();
        Err(TileCountError { found: length })
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::new();
        let best = 0;
        for item in self.words().iter() {
            let mut subtotal = 0;
            for ch in item.chars() {
                subtotal += Self::letter_value(ch);
            }
            values.push(subtotal);
        }
        values.sort();
        values
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::with_letter('A'); 7];
        for space in hand.iter_mut() {
            *space = Tile::new();
        }
        Self { tiles: hand }
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut answer = Vec::new();
        let hand = sort_key(&self.letters());
        let choices = all_choices(&hand);
        if choices.is_empty() { return answer; }

        // an item works if it sorts to one of the choices
        for item in dictionary::words() {
            if item.len() > 7 { continue; }
            if choices.contains(&sort_key(item)) {
                answer.push(item.to_string());
            }
        }
        answer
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

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut line = String::new();
        for piece in &self.tiles {
            line.push(piece.letter());
        }
        line
    }
}
