//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const RACK_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles: Vec<Tile> = (0..RACK_SIZE).map(|_| Tile::new()).collect();
        Scrabble {
            tiles: tiles.try_into().expect("should be 7 tiles"),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // guard clause
        if tiles.len() != RACK_SIZE {
            return Err(TileCountError { found: tiles.len() });
        }

        let tiles = tiles.to_vec().try_into().expect("should be 7 tiles");
        Ok(Scrabble { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut letters = String::new();
        self.tiles.iter().for_each(|t| letters.push(t.letter()));
        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // drop the long words first (way faster), then check the rest against the rack
        dictionary::words()
            .filter(|word| word.len() < RACK_SIZE)
            .filter(|word| self.isPlayable(word))
            .map(|word| word.to_string())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // words -> points, then sort
        let getPoints = |word: &String| word.chars().map(|c| Self::letter_value(c)).sum::<u32>();

        let mut points: Vec<u32> = self.words().iter().map(getPoints).collect();
        points.sort();
        points
    }

    /**
     * Checks if a word can be played, removing each tile as it gets used.
     */
    fn isPlayable(&self, word: &str) -> bool {
        let mut available = self.letters();

        for c in word.chars() {
            if let Some(idx) = available.find(c) {
                available.remove(idx);
            } else {
                return false;
            }
        }

        true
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
        // both racks have 7 tiles, so if we can spell theirs they must be the same
        self.isPlayable(&other.letters())
    }
}
