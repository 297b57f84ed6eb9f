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
        let t1 = Tile::new();
        let t2 = Tile::new();
        let t3 = Tile::new();
        let t4 = Tile::new();
        let t5 = Tile::new();
        let t6 = Tile::new();
        let t7 = Tile::new();
        Scrabble { tiles: [t1, t2, t3, t4, t5, t6, t7] }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        match tiles.len() {
            7 => Ok(Scrabble { tiles: [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]] }),
            n => Err(TileCountError { found: n }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut concat = String::new();
        for cell in &self.tiles {
            concat += &cell.letter().to_string();
        }
        concat
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // A row passes the filter when none of its letters has a bigger COUNTIF in the word than in the rack
        let rack = self.letters();
        let mut output = vec![];
        for row in dictionary::words() {
            if row.len() <= 7 {
                let mut errors = 0;
                for ch in row.chars() {
                    if countif(row, ch) > countif(&rack, ch) {
                        errors += 1;
                    }
                }
                if errors == 0 {
                    output.push(row.to_string());
                }
            }
        }
        output
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        // Column A = words, column B = SUM of the lookups, then sort B smallest to largest
        let col_a = self.words();
        let mut col_b = vec![0; col_a.len()];
        for r in 0..col_a.len() {
            for ch in col_a[r].chars() {
                col_b[r] += Scrabble::letter_value(ch);
            }
        }
        col_b.sort();
        col_b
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
        // COUNTIF has to agree on both sides for every letter
        let left = self.letters();
        let right = other.letters();
        for ch in left.chars() {
            if countif(&left, ch) != countif(&right, ch) {
                return false;
            }
        }
        true
    }
}

// Same idea as =COUNTIF(range, criteria)
fn countif(range: &str, criteria: char) -> u32 {
    let mut n = 0;
    for ch in range.chars() {
        if ch == criteria {
            n += 1;
        }
    }
    n
}
