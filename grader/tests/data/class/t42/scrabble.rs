//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

/// Frequency list of a string: each grapheme type with its number of tokens.
/// BANANA gives A 3, B 1, N 2.
fn frequency_list(form: &str) -> HashMap<char, usize> {
    let mut frequencies = HashMap::new();
    for grapheme in form.chars() {
        *frequencies.entry(grapheme).or_insert(0) += 1;
    }
    frequencies
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles = [Tile::new(); 7];
        // The line above only copies one tile, so redraw them all.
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
        match tiles.try_into() {
            Ok(seven) => Ok(Self { tiles: seven }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Narrow the lexicon down in stages, as in a dplyr pipe: short enough, then
        // only types that are in our inventory, then enough tokens of each type.
        let inventory = frequency_list(&self.letters());
        dictionary::words()
            .filter(|form| form.len() <= 7)
            .filter(|form| form.chars().all(|g| inventory.contains_key(&g)))
            .filter(|form| {
                frequency_list(form)
                    .iter()
                    .all(|(grapheme, tokens)| *tokens <= inventory[grapheme])
            })
            .map(|form| form.to_string())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Scoring is by token: a word is worth value x frequency, summed over types.
        let mut word_scores = Vec::new();
        for form in self.words() {
            let mut total = 0;
            for (grapheme, tokens) in frequency_list(&form) {
                total += Self::letter_value(grapheme) * tokens as u32;
            }
            word_scores.push(total);
        }
        word_scores.sort();
        word_scores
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
        // A frequency list forgets the order but keeps the counts ("bag of letters").
        frequency_list(&self.letters()) == frequency_list(&other.letters())
    }
}
