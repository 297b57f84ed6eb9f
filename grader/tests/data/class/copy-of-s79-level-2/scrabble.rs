//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::new(); 7];

        for slot in 1..7 { hand[slot] = Tile::new(); } // randomise the rest

        Self { tiles: hand }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        // has to be exactly 7
        if given.len() != 7 {
            return Err(TileCountError {
                found: given.len(),
            });
        }

        let mut hand = [given[0]; 7];
        for (slot, piece) in given.iter().enumerate() { hand[slot] = *piece; }

        Ok(Self { tiles: hand })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles
            .iter()
            .map(|piece| piece.letter())
            .collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let in_hand = tally(&self.letters());
        let mut playable = Vec::new();

        // look at each entry and save the ones we can play
        for entry in dictionary::words() {
            if entry.len() > 7 { continue; }

            let required = tally(entry);
            if fits_inside(&required, &in_hand) {
                playable.append(&mut vec![entry.to_string()]);
            }
        }

        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals = Vec::new();

        for entry in self.words() {
            // what this word is worth
            let points: u32 = entry
                .chars()
                .map(|symbol| Self::letter_value(symbol))
                .sum();
            totals.push(points);
        }

        totals.sort();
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

// makes a table of letter -> how many
fn tally(input: &str) -> HashMap<char, u32> {
    let mut table = HashMap::new();

    for symbol in input.chars() {
        *table
            .entry(symbol)
            .or_insert(0) += 1;
    }

    table
}

// false as soon as we are short of something
fn fits_inside(
    required: &HashMap<char, u32>,
    in_hand: &HashMap<char, u32>,
) -> bool {
    for (symbol, wanted) in required {
        let owned = in_hand.get(symbol).unwrap_or(&0);
        if wanted > owned { return false; }
    }

    true
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        tally(&self.letters())
            == tally(&rhs.letters())
    }
}
