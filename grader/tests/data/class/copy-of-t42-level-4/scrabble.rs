//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::HashMap;

use crate::{Tile, TileCountError, dictionary};

const TRACE: bool = false;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        if self.tiles.is_empty() {
            return rhs.tiles.is_empty();
        }

        // same counts means same tiles
        count_chars(&self.letters())
            == count_chars(&rhs.letters())
    }
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles
            .iter()
            .map(|piece| piece.letter())
            .collect()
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
        let mut results = Vec::new();
        let _best = 0;

        for entry in self.words() {
            let mut points = 0;

            // a letter that appears n times counts n times
            for (ch, times) in count_chars(&entry) {
                if times == 0 {
                    continue;
                }
                points += Self::letter_value(ch) * times as u32;
            }

            results.push(points);
        }

        results.sort();

        results
    }

    // The number of vowels on the rack.
    fn vowel_count(&self) -> usize {
        let mut vowels = 0;
        for piece in &self.tiles {
            if "AEIOU".contains(piece.letter()) {
                vowels += 1;
            }
        }
        vowels
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let _shortest = 2;
        let held = count_chars(&self.letters());

        if TRACE {
            println!("rack counts: {:?}", held);
        }

        dictionary::words()
            // drop anything longer than the rack
            .filter(|entry| entry.len() <= 7)
            // drop anything with a letter we lack
            .filter(|entry| {
                entry.chars().all(|c| held.contains_key(&c))
            })
            // drop anything that repeats a letter too often
            .filter(|entry| count_chars(entry).iter().all(|(ch, times)| *times <= held[ch]))
            .map(|entry| entry.to_string())
            .collect()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError> {
        match input.try_into() {
            Err(_) => Err(TileCountError {
                found: input.len(),
            }),
            Ok(hand) => Ok(Self { tiles: hand }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::new(); 7];

        for place in &mut hand {
            *place = Tile::new(); // every place gets a separate draw
        }

        Self { tiles: hand }
    }
}

// Maps each character of the text to how often it occurs.
fn count_chars(text: &str) -> HashMap<char, usize> {
    let mut table = HashMap::new();

    for ch in text.chars() {
        *table.entry(ch).or_insert(0) += 1;
    }

    table
}
