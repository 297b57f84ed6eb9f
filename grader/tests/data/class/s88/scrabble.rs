//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles = [0; 7].map(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        if found != 7 {
            return Err(TileCountError { found });
        }
        let tiles: [Tile; 7] = tiles.try_into().unwrap();
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut string = String::new();
        for tile in &self.tiles {
            string.push(tile.letter());
        }
        string
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Once both are sorted, a spellable word is a subsequence of the rack.
        let rack = alphabetise(&self.letters());
        let mut spellable = Vec::new();
        for word in dictionary::words() {
            if word.len() > rack.len() {
                continue;
            }
            if is_subsequence(&alphabetise(word), &rack) {
                spellable.push(word.to_string());
            }
        }
        spellable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            scores.push(Self::score_of(&word));
        }
        scores.sort();
        scores
    }

    /// Adds up the values of the letters in a single word.
    fn score_of(word: &str) -> u32 {
        let mut sum = 0;
        for letter in word.chars() {
            sum += Self::letter_value(letter);
        }
        sum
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

/// Puts letters in alphabetical order, e.g. CAB becomes A, B, C.
fn alphabetise(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort();
    letters
}

/// Whether `short` can be obtained by deleting letters from `long`.
fn is_subsequence(short: &[char], long: &[char]) -> bool {
    // Walk along `long`, moving on in `short` whenever the two agree.
    let mut matched = 0;
    for letter in long {
        if matched < short.len() && short[matched] == *letter {
            matched += 1;
        }
    }
    matched == short.len()
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        alphabetise(&self.letters()) == alphabetise(&other.letters())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_letter_needs_two_tiles() {
        assert!(is_subsequence(&['A', 'A'], &['A', 'A', 'B']));
        assert!(!is_subsequence(&['A', 'A'], &['A', 'B', 'C']));
    }
}
