//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

// One prime for each letter: A = 2, B = 3, ..., Z = 101.
const PRIMES: [u64; 26] = [
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    101,
];

// Multiplies together the primes of the letters. Factorisation is unique, so the
// product determines the letters up to order. Only for 7 letters or fewer:
// 101^7 is about 10^14, which fits in a u64.
fn encode(text: &str) -> u64 {
    let mut product = 1;
    for (letter, p) in ('A'..='Z').zip(PRIMES) {
        product *= p.pow(text.matches(letter).count() as u32);
    }
    product
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let mut tiles = [Tile::new(); 7];
        for i in 1..7 {
            tiles[i] = Tile::new();
        }
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        match *tiles {
            [a, b, c, d, e, f, g] => Ok(Scrabble {
                tiles: [a, b, c, d, e, f, g],
            }),
            _ => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        (0..7).map(|i| self.tiles[i].letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // The word can be made if and only if its number divides the rack's number.
        let n = encode(&self.letters());
        let mut divisors = Vec::new();
        for word in dictionary::words() {
            if word.len() <= 7 && n % encode(word) == 0 {
                divisors.push(word.to_string());
            }
        }
        divisors
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut sums = Vec::new();
        for word in self.words() {
            sums.push(word.chars().fold(0, |s, c| s + Self::letter_value(c)));
        }
        sums.sort();
        sums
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        encode(&self.letters()) == encode(&other.letters())
    }
}
