//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

const RACK_LEN: usize = 7;

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, that: &Self) -> bool {
        let second = that.letters();
        let first = self.letters();
        let backward = second
            .chars()
            .all(|ch| first.contains(ch));
        let forward = first
            .chars()
            .all(|ch| second.contains(ch));
        forward && backward
    }
}

impl Scrabble {
    // adds up the points in one entry
    fn total_points(entry: &str) -> u32 {
        let mut points = 0;
        for ch in entry.chars() { points += Self::letter_value(ch); }
        points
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

    // true when our letters knock out the whole entry
    fn is_possible(entry: &str, held: &str) -> bool {
        let mut leftover = entry.to_string();
        for ch in held.chars() {
            if let Some(at) = leftover.find(ch) { leftover.remove(at); }
        }
        leftover.is_empty()
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for piece in &self.tiles { text += &piece.letter().to_string(); }
        text
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(pieces: &[Tile]) -> Result<Self, TileCountError> {
        match pieces.len() {
            RACK_LEN => Ok(Scrabble { tiles: pieces.try_into().expect("length was checked") }),
            size => Err(TileCountError { found: size }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut rack = [Tile::new(); RACK_LEN];
        for slot in 1..RACK_LEN { rack[slot] = Tile::new(); } // randomise the rest
        Scrabble { tiles: rack }
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals = vec![];

        for entry in self.words() { totals.push(Self::total_points(&entry)); }

        totals.sort();
        totals
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // keep the short entries that we have the letters for
        let mut keep = vec![];
        let held = self.letters();
        for entry in dictionary::words() {
            if entry.len() <= RACK_LEN
                && Self::is_possible(entry, &held)
            {
                keep.push(entry.to_string());
            }
        }
        keep
    }
}
