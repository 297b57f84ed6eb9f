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

// Anagrams all get the same key from this.
fn anagram_key(text: &str) -> String {
    let mut buffer: Vec<char> = Vec::new();
    for ch in text.chars() {
        buffer.push(ch);
    }
    buffer.sort_unstable();

    let mut key = String::new();
    for ch in buffer {
        key.push(ch);
    }
    key
}

// Lists every way of picking some of the letters, keeping their order.
fn selections(key: &str) -> HashSet<String> {
    let mut picks = vec![String::new()];
    let mut stream = key.chars();

    while let Some(ch) = stream.next() {
        let longer: Vec<String> = picks
            .clone()
            .into_iter()
            .map(|mut pick| {
                pick.push(ch);
                pick
            })
            .collect();
        picks.extend(longer);
    }

    let mut unique = HashSet::new();
    for pick in picks {
        unique.insert(pick);
    }
    unique
}

// Can one of our picks be shuffled into this word?
fn is_reachable(entry: &str, options: &HashSet<String>) -> bool {
    if entry.len() > 7 {
        return false;
    }
    options.contains(&anagram_key(entry))
}

// Number of vowels in some text.
fn vowel_count(text: &str) -> usize {
    text.chars().filter(|ch| "AEIOU".contains(*ch)).count()
}

impl Scrabble {
    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(hand: &[Tile]) -> Result<Self, TileCountError> {
        match hand.len() {
            7 => {
                let mut player = Self::new();
                player.tiles.copy_from_slice(hand);
                Ok(player)
            }
            size => Err(TileCountError { found: size }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self { tiles: Self::deal() }
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let best = 0;
        let mut marks: Vec<u32> = self
            .words()
            .iter()
            .map(|entry| Self::worth(entry))
            .collect();

        marks.sort_unstable();
        marks
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let options = selections(&self.rack_key());
        let option_count = options.len();
        if options.is_empty() {
            return Vec::new();
        }

        dictionary::words()
            .filter(|entry| is_reachable(entry, &options))
            .map(|entry| entry.to_owned())
            .collect()
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for piece in self.tiles {
            text.push(piece.letter());
        }
        text
    }

    // Seven separate draws.
    fn deal() -> [Tile; 7] {
        [(); 7].map(|_| Tile::new())
    }

    // The key for the whole rack.
    fn rack_key(&self) -> String {
        anagram_key(&self.letters())
    }

    // Points earned by one word.
    fn worth(entry: &str) -> u32 {
        let mut earned = 0;
        for ch in entry.chars() {
            earned += Self::letter_value(ch);
        }
        earned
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
    fn eq(&self, second: &Self) -> bool {
        if second.tiles.len() != 7 {
            return false;
        }

        // Same tiles means the racks are anagrams of each other.
        match second.rack_key() != self.rack_key() {
            true => false,
            false => true,
        }
    }
}
