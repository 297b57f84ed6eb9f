//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// Number of tiles on a rack.
const HAND_SIZE: usize = 7;
/// Number of letters from A to Z.
const ALPHABET_LEN: usize = 26;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles: [Tile; HAND_SIZE] = std::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != HAND_SIZE {
            return Err(TileCountError { found: tiles.len() });
        }

        Ok(Self {
            tiles: std::array::from_fn(|i| tiles[i]),
        })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // A word is playable when its histogram fits inside the rack's histogram.
        let supply = Self::histogram(&self.letters());
        let mut words = Vec::new();

        for word in dictionary::words() {
            if word.len() <= HAND_SIZE && Self::fits(&Self::histogram(word), &supply) {
                words.push(word.to_string());
            }
        }

        words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();

        // Score every playable word, and sort once at the end.
        for word in self.words() {
            let score: u32 = word.chars().map(Self::letter_value).sum();
            scores.push(score);
        }

        scores.sort_unstable();
        scores
    }

    /// Counts the As, Bs, Cs and so on in `text`. Other characters are ignored.
    fn histogram(text: &str) -> [u8; ALPHABET_LEN] {
        let mut counts = [0; ALPHABET_LEN];
        for byte in text.bytes().filter(u8::is_ascii_uppercase) {
            counts[(byte - b'A') as usize] += 1;
        }
        counts
    }

    /// True if `supply` has at least as many of every letter as `demand`.
    fn fits(demand: &[u8], supply: &[u8]) -> bool {
        demand.iter().zip(supply).all(|(need, have)| need <= have)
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
        // Sort copies of both racks so that the order no longer matters.
        let mut ours = self.tiles;
        let mut theirs = other.tiles;
        ours.sort_by_key(|tile| tile.letter());
        theirs.sort_by_key(|tile| tile.letter());
        ours == theirs
    }
}
