//! A player's rack on the first turn: its letters, its words and their scores.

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
        frequencies(&self.letters()) == frequencies(&rhs.letters())
    }
}

// Letter -> number of occurrences.
fn frequencies(source: &str) -> HashMap<char, u32> {
    let mut table = HashMap::new();

    for symbol in source.chars() {
        *table.entry(symbol).or_insert(0) += 1;
    }

    table
}

// Says whether the tiles we own cover this entry.
fn is_covered(entry: &str, owned: &HashMap<char, u32>) -> bool {
    let required = frequencies(entry);

    required
        .iter()
        .all(|(symbol, amount)| owned.get(symbol).unwrap_or(&0) >= amount)
}

impl Scrabble {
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

    // What one entry is worth.
    fn points_for(entry: &str) -> u32 {
        let mut points = 0;

        for symbol in entry.chars() {
            points += Self::letter_value(symbol);
        }

        points
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut point_list = Vec::new();

        for entry in self.words() {
            point_list.push(Self::points_for(&entry));
        }

        point_list.sort();
        point_list
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Scan the list and collect whatever our tiles cover.
        let mut answers = Vec::new();
        let mut _skipped = 0;
        let owned = frequencies(&self.letters());

        for entry in dictionary::words() {
            if entry.len() > 7 {
                _skipped += 1;
                continue;
            }

            if is_covered(entry, &owned) {
                answers.push(entry.to_string());
            }
        }

        answers
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::new();

        for piece in &self.tiles {
            joined.push(piece.letter());
        }

        joined
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        if given.len() != 7 {
            return Err(TileCountError { found: given.len() });
        }

        let mut slots = [given[0]; 7];
        slots.copy_from_slice(given);

        Ok(Scrabble { tiles: slots })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut slots = [Tile::with_letter('A'); 7];
        let _size = slots.len();

        for piece in slots.iter_mut() {
            *piece = Tile::new();
        }

        Scrabble { tiles: slots }
    }
}
