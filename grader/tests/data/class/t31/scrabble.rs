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
        match *tiles {
            [a, b, c, d, e, f, g] => Ok(Self {
                tiles: [a, b, c, d, e, f, g],
            }),
            _ => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        String::from_iter(self.tiles.map(|tile| tile.letter()))
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Claim: w can be spelt from r  <=>  sort(w) is a subsequence of sort(r).
        let rack = normal_form(&self.letters());
        dictionary::words()
            .filter(|w| w.len() <= rack.len() && is_subsequence(&normal_form(w), &rack))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // sort . map score, where score is a fold over the letters
        let score = |w: &String| w.chars().fold(0, |acc, x| acc + Self::letter_value(x));
        let mut result: Vec<_> = self.words().iter().map(score).collect();
        result.sort();
        result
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
        // "Is a permutation of" is an equivalence relation; compare representatives.
        normal_form(&self.letters()) == normal_form(&other.letters())
    }
}

/// The sorted letters of a string (the same for all of its anagrams).
fn normal_form(string: &str) -> Vec<char> {
    let mut xs = Vec::from_iter(string.chars());
    xs.sort();
    xs
}

/// True iff `xs` can be obtained by deleting elements of `ys`. Recursion on `ys`.
fn is_subsequence(xs: &[char], ys: &[char]) -> bool {
    match (xs, ys) {
        ([], _) => true,
        (_, []) => false,
        ([x, xt @ ..], [y, yt @ ..]) if x == y => is_subsequence(xt, yt),
        (_, [_, yt @ ..]) => is_subsequence(xs, yt),
    }
}
