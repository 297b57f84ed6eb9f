//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// How many tiles a player holds.
const RACK_SIZE: usize = 7;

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
        let found = tiles.len();
        let tiles = tiles.try_into().map_err(|_| TileCountError { found })?;
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // The list is already sorted and has no repeats, and filtering keeps it that way.
        dictionary::words()
            .filter(|word| word.len() <= RACK_SIZE && self.can_spell(word))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<_> = self.words().iter().map(|w| Self::word_score(w)).collect();
        scores.sort_unstable();
        scores
    }

    /// Checks whether `word` can be made, crossing off each tile as it is used.
    fn can_spell(&self, word: &str) -> bool {
        let mut remaining = self.tiles.to_vec();
        for letter in word.chars() {
            let Some(index) = remaining.iter().position(|t| t.letter() == letter) else {
                return false;
            };
            remaining.swap_remove(index);
        }
        true
    }

    /// Adds up the values of the letters in `word`.
    fn word_score(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }

    /// The rack's letters in alphabetical order, so that racks can be compared.
    fn sorted_letters(&self) -> [char; RACK_SIZE] {
        let mut letters = self.tiles.map(|tile| tile.letter());
        letters.sort_unstable();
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

impl Eq for Scrabble {}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}
