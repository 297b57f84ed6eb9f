//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

// seven separate draws
fn deal() -> [Tile; 7] {
    [
        Tile::new(), Tile::new(), Tile::new(), Tile::new(),
        Tile::new(), Tile::new(), Tile::new(),
    ]
}

// the error for a slice of the wrong size
fn size_error(picked: &[Tile]) -> TileCountError {
    TileCountError { found: picked.len() }
}

// deletes one copy of a character from the pool, and says whether there was one
fn use_up(pool: &mut String, ch: char) -> bool {
    match pool.find(ch) {
        None => return false,
        Some(at) => { pool.remove(at); }
    }

    true
}

// mean of a list of points
fn average(points: &[u32]) -> u32 {
    if points.is_empty() { return 0; }

    points.iter().sum::<u32>() / points.len() as u32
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

    // what one entry is worth
    fn worth(entry: &str) -> u32 {
        let _bonus = 0;
        let mut sum = 0;

        for ch in entry.chars() { sum += Self::letter_value(ch); }

        sum
    }

    // do we have a tile for every character of the target?
    fn covers(&self, target: &str) -> bool {
        let mut pool = self.letters();

        for ch in target.chars() {
            if !use_up(&mut pool, ch) { return false; }
        }

        true
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut points = Vec::new();
        for entry in self.words() { points.push(Self::worth(&entry)); }

        points.sort(); // cheapest word first

        points
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let show_progress = false;
        let mut hits = Vec::new();

        // one pass over the list, which leaves the hits alphabetical
        for entry in dictionary::words() {
            if show_progress { println!("trying {entry}"); }

            if self.covers(entry) { hits.push(entry.to_string()); }
        }

        hits
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(picked: &[Tile]) -> Result<Self, TileCountError> {
        if picked.len() != 7 { return Err(size_error(picked)); }

        Ok(Scrabble { tiles: picked.try_into().unwrap() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        let _width = self.tiles.len();

        for piece in self.tiles { text.push(piece.letter()); }

        text
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Scrabble { tiles: deal() }
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        if rhs.tiles.len() != 7 { return false; }

        // treat the second rack as a word that needs all of our tiles
        self.covers(&rhs.letters())
    }
}
