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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let mut hand: [Tile; 7] = [Tile::new(); 7];
        // the line above gives 7 copies of one tile so redraw the other 6
        let mut i: usize = 1;
        while i < 7 {
            hand[i] = Tile::new();
            i += 1;
        }
        Self { tiles: hand }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let size: usize = tiles.len();
        if size < 7 || size > 7 {
            return Err(TileCountError { found: size });
        }
        let mut hand: [Tile; 7] = [tiles[0]; 7];
        let mut i: usize = 1;
        while i < size {
            hand[i] = tiles[i];
            i += 1;
        }
        Ok(Self { tiles: hand })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut text: String = String::from("");
        let mut i: usize = 0;
        while i < 7 {
            text.push(self.tiles[i].letter());
            i += 1;
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut matches: Vec<String> = Vec::new();
        for entry in dictionary::words() {
            /* fresh copy of the tiles for each word.
               when a tile gets used it is overwritten with '*' */
            let mut scratch: [Tile; 7] = self.tiles;
            let mut missing: bool = false;
            for c in entry.chars() {
                let mut j: usize = 0;
                while j < 7 && scratch[j].letter() != c {
                    j += 1;
                }
                if j == 7 { // ran off the end so we dont have it
                    missing = true;
                    break;
                }
                scratch[j] = Tile::with_letter('*');
            }
            if !missing {
                matches.push(String::from(entry));
            }
        }
        matches
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let matches: Vec<String> = self.words();
        let mut points: Vec<u32> = Vec::new();
        for i in 0..matches.len() {
            let mut sum: u32 = 0;
            for c in matches[i].chars() {
                sum += Self::letter_value(c);
            }
            points.push(sum);
        }

        /* bubble sort */
        let n: usize = points.len();
        for i in 0..n {
            for j in 0..(n - 1 - i) {
                if points[j] > points[j + 1] {
                    let temp: u32 = points[j];
                    points[j] = points[j + 1];
                    points[j + 1] = temp;
                }
            }
        }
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
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        /* each of my tiles has to turn up the same number of times in both racks */
        for i in 0..7 {
            let mut mine: u8 = 0;
            let mut theirs: u8 = 0;
            for j in 0..7 {
                if self.tiles[j] == self.tiles[i] { mine += 1; }
                if other.tiles[j] == self.tiles[i] { theirs += 1; }
            }
            if mine != theirs {
                return false;
            }
        }
        true
    }
}
