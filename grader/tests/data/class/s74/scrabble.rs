//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const RACK_SIZE: usize = 7;
const ALPHABET: usize = 26;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles = [Tile::with_letter(' '); RACK_SIZE];
        for slot in tiles.iter_mut() {
            *slot = Tile::new();
        }
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let count = tiles.len();
        if count != RACK_SIZE {
            return Err(TileCountError { found: count });
        }
        let mut copy = [Tile::with_letter(' '); RACK_SIZE];
        for i in 0..RACK_SIZE {
            copy[i] = tiles[i];
        }
        Ok(Scrabble { tiles: copy })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut buffer = String::with_capacity(RACK_SIZE);
        for i in 0..RACK_SIZE {
            buffer.push(self.tiles[i].letter());
        }
        buffer
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Build a histogram of the rack (0 = A, 25 = Z).
        let mut histogram = [0i32; ALPHABET];
        for tile in self.tiles {
            if tile.letter().is_ascii_uppercase() {
                histogram[(tile.letter() as u8 - b'A') as usize] += 1;
            }
        }

        // Each word spends from its own copy. Going negative rules it out.
        let mut result = Vec::new();
        'next_word: for word in dictionary::words() {
            let mut stock = histogram;
            for byte in word.bytes() {
                let index = (byte - b'A') as usize;
                stock[index] -= 1;
                if stock[index] < 0 {
                    continue 'next_word;
                }
            }
            result.push(word.to_owned());
        }
        result
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut result: Vec<u32> = Vec::new();
        for word in self.words() {
            let mut total = 0;
            for byte in word.bytes() {
                total += Scrabble::letter_value(byte as char);
            }
            // Insertion sort: walk along to where this total belongs.
            let mut position = 0;
            while position < result.len() && result[position] < total {
                position += 1;
            }
            result.insert(position, total);
        }
        result
    }

    /// Number of copies of `target` on this rack.
    fn occurrences(&self, target: Tile) -> usize {
        let mut count = 0;
        for tile in self.tiles {
            if tile == target {
                count += 1;
            }
        }
        count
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
        // Both have seven tiles, so it is enough to check the counts of our own.
        for tile in self.tiles {
            if self.occurrences(tile) != other.occurrences(tile) {
                return false;
            }
        }
        true
    }
}
