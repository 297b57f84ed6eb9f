//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const MAX_LEN: usize = 7;
const ASCII_A: usize = 65;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let mut arr = [Tile::new(); 7];
        for i in 0..7 {
            arr[i] = Tile::new();
        }
        Scrabble { tiles: arr }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() < 7 || tiles.len() > 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut rack = Scrabble::new();
        for i in 0..7 {
            rack.tiles[i] = tiles[i];
        }
        Ok(rack)
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut out = String::new();
        for i in 0..7 {
            out.push(self.tiles[i].letter());
        }
        out
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut out = Vec::new();
        // index 0 = A ... 25 = Z
        let mut have = [0; 26];
        for i in 0..7 {
            have[self.tiles[i].letter() as usize - ASCII_A] += 1;
        }
        for word in dictionary::words() {
            if word.len() >= MAX_LEN {
                continue; // too long, dont waste time
            }
            let bytes = word.as_bytes();
            let mut need = [0; 26];
            let mut flag = 1;
            for i in 0..bytes.len() {
                let idx = bytes[i] as usize - ASCII_A;
                need[idx] += 1;
                if need[idx] > have[idx] {
                    flag = 0; // not enough of this letter
                }
            }
            if flag == 1 {
                out.push(word.to_owned());
            }
        }
        out
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut out = Vec::new();
        for word in self.words() {
            let mut sum = 0;
            for byte in word.bytes() {
                sum += Scrabble::letter_value(byte as char);
            }
            out.push(sum);
        }
        out.sort();
        out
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
        // count up for ours and down for theirs, should all end at 0
        let mut diff = [0i32; 26];
        for i in 0..7 {
            diff[self.tiles[i].letter() as usize - ASCII_A] += 1;
            diff[other.tiles[i].letter() as usize - ASCII_A] -= 1;
        }
        for i in 0..26 {
            if diff[i] != 0 {
                return false;
            }
        }
        true
    }
}
