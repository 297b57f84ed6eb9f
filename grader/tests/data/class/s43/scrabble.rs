//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const ALPHABET_LEN: usize = 26;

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
        Ok(Self {
            tiles: tiles
                .try_into()
                .map_err(|_| TileCountError { found: tiles.len() })?,
        })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let have = Self::histogram(&self.letters());
        dictionary::words()
            .filter(|word| {
                let need = Self::histogram(word);
                need.iter().zip(&have).all(|(n, h)| n <= h)
            })
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort_unstable();
        scores
    }

    fn histogram(text: &str) -> [u8; ALPHABET_LEN] {
        let mut counts = [0; ALPHABET_LEN];
        for byte in text.bytes().filter(u8::is_ascii_uppercase) {
            counts[usize::from(byte - b'A')] += 1;
        }
        counts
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
        Self::histogram(&self.letters()) == Self::histogram(&other.letters())
    }
}
