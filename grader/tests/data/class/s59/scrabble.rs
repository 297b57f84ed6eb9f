//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const NUM_TILES: usize = 7;
const NUM_LETTERS: usize = 26;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tiles = [Tile::with_letter('A'); NUM_TILES];
        for idx in 0..NUM_TILES {
            tiles[idx] = Tile::new();
        }
        return Scrabble { tiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        /* Check length before the copy */
        if tiles.len() != NUM_TILES {
            return Err(TileCountError { found: tiles.len() });
        }

        let mut buf = [tiles[0]; NUM_TILES];
        buf.copy_from_slice(tiles);
        return Ok(Scrabble { tiles: buf });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut buf = String::with_capacity(NUM_TILES);
        for tile in &self.tiles {
            buf.push(tile.letter());
        }
        return buf;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut rack_hist = [0u8; NUM_LETTERS];
        let mut found = Vec::new();

        /* Build histogram of the rack, ignoring anything outside A-Z */
        for tile in &self.tiles {
            if tile.letter().is_ascii_uppercase() {
                rack_hist[(tile.letter() as u8 - b'A') as usize] += 1;
            }
        }

        /* Count a copy down for each word; bail out when a bin is empty */
        'next_word: for word in dictionary::words() {
            let mut hist = rack_hist;
            for byte in word.bytes() {
                let bin = (byte - b'A') as usize;
                if hist[bin] == 0 {
                    continue 'next_word;
                }
                hist[bin] -= 1;
            }
            found.push(word.to_owned());
        }

        return found;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();

        /* Accumulate letter values per word */
        for word in self.words() {
            let mut acc: u32 = 0;
            for ch in word.chars() {
                acc += Self::letter_value(ch);
            }
            scores.push(acc);
        }

        scores.sort_unstable();
        return scores;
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
        /* Bit n is set once tile n of the other rack has been paired off */
        let mut used: u8 = 0x00;

        for i in 0..NUM_TILES {
            for j in 0..NUM_TILES {
                if used & (1 << j) == 0 && self.tiles[i] == other.tiles[j] {
                    used |= 1 << j;
                    break;
                }
            }
        }

        return used == 0x7F;
    }
}
