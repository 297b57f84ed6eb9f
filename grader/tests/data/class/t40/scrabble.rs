//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The first 26 primes, p(A) = 2, ..., p(Z) = 101.
const PRIMES: [u128; 26] = [
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    101,
];

/// Define G(s) to be the product of p(c) over the letters c of s.
/// Words have at most 15 letters and 101^15 < 2^128, so there is no overflow.
fn godel_number(s: &str) -> u128 {
    let mut product = 1;
    for c in s.chars() {
        if c.is_ascii_uppercase() {
            product *= PRIMES[c as usize - 'A' as usize];
        }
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
        Scrabble {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len() {
            7 => Ok(Scrabble {
                tiles: std::array::from_fn(|i| tiles[i]),
            }),
            n => Err(TileCountError { found: n }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        (0..7).map(|i| self.tiles[i].letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Claim: w can be spelt iff G(w) divides G(rack).
        // Proof: by unique factorisation the exponent of p(c) is the number of c's,
        // and a | b iff every exponent in a is at most the matching one in b.
        let n = godel_number(&self.letters());
        let mut divisors = vec![];
        for w in dictionary::words() {
            if w.len() <= 7 && n % godel_number(w) == 0 {
                divisors.push(String::from(w));
            }
        }
        divisors
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Sum the values over each word, then arrange as a non-decreasing sequence.
        let mut sequence = vec![];
        for w in self.words() {
            let sigma: u32 = w.chars().map(|c| Scrabble::letter_value(c)).sum();
            sequence.push(sigma);
        }
        sequence.sort();
        sequence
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
        // G is only injective on A..Z and with_letter accepts anything, so instead
        // compare the sorted representative of each orbit under S_7.
        let mut lhs = self.tiles.map(|t| t.letter());
        let mut rhs = other.tiles.map(|t| t.letter());
        lhs.sort();
        rhs.sort();
        lhs == rhs
    }
}
