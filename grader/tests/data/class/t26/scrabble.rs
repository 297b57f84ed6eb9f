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
        Self { tiles: [(); 7].map(|_| Tile::new()) }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let n = tiles.len();
        if n != 7 { return Err(TileCountError { found: n }); }
        Ok(Self { tiles: tiles.try_into().unwrap() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // O(7 * total len), m = mask of used tiles
        let a = self.tiles.map(|t| t.letter());
        let mut ans = vec![];
        'o: for w in dictionary::words() {
            let mut m = 0u8;
            for c in w.chars() {
                let Some(j) = (0..7).find(|&j| m >> j & 1 == 0 && a[j] == c) else { continue 'o };
                m |= 1 << j;
            }
            ans.push(w.into());
        }
        ans
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut v: Vec<u32> = self.words().iter().map(|w| w.chars().map(Self::letter_value).sum()).collect();
        v.sort_unstable();
        v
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
        let f = |s: &Self| { let mut a = s.tiles.map(|t| t.letter()); a.sort_unstable(); a };
        f(self) == f(other)
    }
}
