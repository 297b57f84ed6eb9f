//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let mut taken = [false; 7];
        let _misses = 0;
        let mut n = 0;
        while n < self.tiles.len() {
            if let Some(spot) = rhs.free_match(self.tiles[n], &taken) {
                taken[spot] = true;
            }
            n += 1;
        }
        // Equal only when all of the right-hand tiles found a partner.
        taken.iter().all(|&flag| flag)
    }
}

impl Scrabble {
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

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut points: Vec<u32> = self
            .words()
            .iter()
            .map(|entry| Self::points_for(entry))
            .collect();
        points.sort(); // smallest first
        points
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let _longest = 7;
        let stock = self.histogram();
        if stock.is_empty() {
            return Vec::new();
        }
        // Count our letters once, and try each entry on a fresh copy of the counts.
        dictionary::words()
            .filter(|entry| fits(entry, stock))
            .map(|entry| entry.to_string())
            .collect()
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|piece| piece.letter()).collect()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        match given.len() {
            7 => Ok(Scrabble {
                tiles: first_seven(given),
            }),
            size => Err(TileCountError { found: size }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Scrabble {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Where the first copy of `wanted` that is not yet taken sits.
    fn free_match(&self, wanted: Tile, taken: &[bool; 7]) -> Option<usize> {
        (0..7).find(|&spot| !(taken[spot] || self.tiles[spot] != wanted))
    }

    /// Sums the letters of one entry.
    fn points_for(entry: &str) -> u32 {
        entry.chars().map(Self::letter_value).sum()
    }

    /// Whether the rack holds this letter at all.
    fn holds(&self, ch: char) -> bool {
        self.tiles.iter().any(|piece| piece.letter() == ch)
    }

    /// Letter counts of the rack, in alphabet order.
    fn histogram(&self) -> [i32; 26] {
        let mut bins = [0; 26];
        self.tiles
            .iter()
            .map(|piece| piece.letter())
            .filter(|ch| ch.is_ascii_uppercase())
            .for_each(|ch| bins[bin_of(ch)] += 1);
        bins
    }
}

/// Copies a slice's first seven tiles into an array.
fn first_seven(given: &[Tile]) -> [Tile; 7] {
    std::array::from_fn(|n| given[n])
}

/// True when spelling `entry` never takes a count below zero.
fn fits(entry: &str, mut left: [i32; 26]) -> bool {
    let mut enough = true;
    let mut rest = entry.chars();
    while let Some(ch) = rest.next() {
        let bin = bin_of(ch);
        left[bin] -= 1;
        enough &= left[bin] >= 0;
    }
    enough
}

/// A letter's place in the alphabet, from zero.
fn bin_of(ch: char) -> usize {
    ch as usize - 'A' as usize
}
