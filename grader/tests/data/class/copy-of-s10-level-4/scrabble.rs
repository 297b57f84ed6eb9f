//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        if self.tiles.len() != rhs.tiles.len() {
            return false;
        }

        Self::tally(&rhs.letters()) == Self::tally(&self.letters())
    }
}

impl Scrabble {
    // Letter -> number of occurrences.
    fn tally(input: &str) -> HashMap<char, u32> {
        let mut table = HashMap::new();
        if input.is_empty() {
            return table;
        }

        for symbol in input.chars() {
            let seen = table.entry(symbol).or_insert(0);
            *seen += 1;
        }

        table
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(source: &[Tile]) -> Result<Self, TileCountError> {
        let expected = 7;
        match source.try_into() {
            Err(_) => Err(TileCountError { found: source.len() }),
            Ok(hand) => Ok(Self { tiles: hand }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::with_letter('A'); 7];

        // Overwrite the placeholders.
        for spot in &mut hand {
            *spot = Tile::new();
        }

        Self { tiles: hand }
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals = Vec::new();
        let mut best = 0;

        for entry in self.words() {
            let points: u32 = entry.chars().map(|symbol| Self::letter_value(symbol)).sum();
            if points > best {
                best = points;
            }
            totals.push(points);
        }

        totals.sort();
        totals
    }

    // Face value of the whole rack.
    fn rack_value(&self) -> u32 {
        let mut value = 0;
        for piece in &self.tiles {
            value += Self::letter_value(piece.letter());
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

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut output = Vec::new();
        let longest = self.tiles.len();
        let stock = Self::tally(&self.letters());

        for entry in dictionary::words() {
            if entry.len() > 7 {
                continue;
            }
            let mut fits = true;
            // A word fails if any letter is short in stock.
            for (symbol, wanted) in Self::tally(&entry) {
                if wanted == 0 {
                    continue;
                }
                let owned = stock.get(&symbol).copied().unwrap_or(0);
                if owned < wanted {
                    fits = false;
                }
            }
            if fits {
                output.push(entry.to_string());
            }
        }
        output
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|piece| piece.letter()).collect()
    }
}
