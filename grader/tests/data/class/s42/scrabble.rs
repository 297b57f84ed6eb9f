//! A player's rack on the first turn: its letters, its words and their scores.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Tile, TileCountError, dictionary};

/// A multiset of letters: each letter is mapped to its number of copies.
#[derive(PartialEq)]
struct LetterBag(BTreeMap<char, usize>);

impl LetterBag {
    /// Tallies the letters of `text`.
    fn of(text: &str) -> Self {
        let mut tally = BTreeMap::new();
        for letter in text.chars() {
            *tally.entry(letter).or_default() += 1;
        }
        Self(tally)
    }

    /// True if this bag has at least as many of every letter as `other` has.
    fn covers(&self, other: &Self) -> bool {
        other
            .0
            .iter()
            .all(|(letter, need)| self.0.get(letter).is_some_and(|have| have >= need))
    }
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles = std::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let Ok(tiles) = <[Tile; 7]>::try_from(tiles) else {
            return Err(TileCountError { found: tiles.len() });
        };
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        String::from_iter(self.tiles.iter().map(Tile::letter))
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let rack = LetterBag::of(&self.letters());
        // The cheap length test comes first, to avoid building a map for long words.
        dictionary::words()
            .filter(|word| word.len() <= self.tiles.len())
            .filter(|word| rack.covers(&LetterBag::of(word)))
            .map(ToString::to_string)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let words = self.words();
        let mut scores = Vec::with_capacity(words.len());
        for word in &words {
            let total: u32 = word.chars().map(Self::letter_value).sum();
            scores.push(total);
        }
        // Ties are kept, since every word gets a score of its own.
        scores.sort();
        scores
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
        LetterBag::of(&self.letters()) == LetterBag::of(&other.letters())
    }
}

impl fmt::Display for Scrabble {
    /// Shows the rack as its seven letters.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letters())
    }
}
