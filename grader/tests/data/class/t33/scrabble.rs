//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;
use std::sync::LazyLock;

const RACK_SIZE: usize = 7;

/// Anagram index, built on first use: "AET" -> [ATE, EAT, ETA, ...].
static ANAGRAMS: LazyLock<HashMap<String, Vec<&'static str>>> = LazyLock::new(|| {
    let mut index: HashMap<String, Vec<&'static str>> = HashMap::new();
    for word in dictionary::words().filter(|word| word.len() <= RACK_SIZE) {
        index.entry(alphagram(word)).or_default().push(word);
    }
    index
});

/// Puts letters in alphabetical order (what club players call an alphagram).
fn alphagram(letters: &str) -> String {
    let mut sorted: Vec<char> = letters.chars().collect();
    sorted.sort_unstable();
    sorted.into_iter().collect()
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Scrabble {
            tiles: core::array::from_fn(|_slot| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match <[Tile; RACK_SIZE]>::try_from(tiles) {
            Ok(rack) => Ok(Scrabble { tiles: rack }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // There are only 127 non-empty subsets of a rack, so look each one up in the
        // index. Subsets of a sorted rack come out sorted, so they are valid keys.
        let rack = alphagram(&self.letters());
        let mut hits: Vec<String> = Vec::new();
        for subset in 1u32..(1 << RACK_SIZE) {
            let mut key = String::new();
            for (bit, letter) in rack.chars().enumerate() {
                if subset & (1 << bit) != 0 {
                    key.push(letter);
                }
            }
            if let Some(group) = ANAGRAMS.get(&key) {
                hits.extend(group.iter().map(|word| word.to_string()));
            }
        }

        // Repeated tiles give the same key more than once.
        hits.sort();
        hits.dedup();
        hits
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Face value of every word, ascending (no 50 point bingo here).
        let mut points: Vec<u32> = self.words().iter().map(|w| Self::face_value(w)).collect();
        points.sort_unstable();
        points
    }

    /// Adds up the tile values of one word.
    fn face_value(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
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
        // Same tiles means same alphagram.
        alphagram(&self.letters()) == alphagram(&other.letters())
    }
}
