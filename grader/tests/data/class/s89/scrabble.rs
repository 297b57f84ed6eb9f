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
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.try_into() {
            Ok(tiles) => Ok(Self { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // The dictionary is already sorted, so filtering it keeps the right order.
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(|word| word.to_string())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Add up the letters of every word, then sort ascending.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort();
        scores
    }

    /// Checks whether `word` can be made, marking each tile as it gets used.
    fn can_spell(&self, word: &str) -> bool {
        let mut used = [false; 7];
        for letter in word.chars() {
            match (0..7).find(|&i| !used[i] && self.tiles[i].letter() == letter) {
                Some(i) => used[i] = true,
                None => return false,
            }
        }
        true
    }

    /// The rack's letters in alphabetical order, for comparing racks.
    fn sorted_letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.letters().chars().collect();
        letters.sort();
        letters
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
        self.sorted_letters() == other.sorted_letters()
    }
}
