//! A player's rack on the first turn: its letters, its words and their scores.

#![allow(dead_code, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const LETTER_KINDS: usize = 26;
const MIN_LENGTH: usize = 2;
const SLOTS: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(chosen: &[Tile]) -> Result<Self, TileCountError> {
        let is_blank = chosen.is_empty();
        if chosen.len() != SLOTS {
            return Err(TileCountError {
                found: chosen.len(),
            });
        }
        Ok(Self { tiles: std::array::from_fn(|slot| chosen[slot]) })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let dealt: [Tile; SLOTS] =
            std::array::from_fn(|_| Tile::new());
        Self { tiles: dealt }
    }

    // Compares two tallies entry by entry.
    fn within(wanted: &[u8], stock: &[u8]) -> bool {
        wanted
            .iter()
            .zip(stock)
            .all(|(asked, owned)| asked <= owned)
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut points_list = Vec::new();
        let mut best = 0;
        for play in self.words() {
            let points: u32 = play
                .chars()
                .map(Self::letter_value)
                .sum();
            if points > best {
                best = points;
            }
            points_list.push(points);
        }
        points_list.sort_unstable(); // ascending
        points_list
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

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut plays = Vec::new();
        let stock = Self::tally(&self.letters());
        for entry in dictionary::words() {
            // Needs to be short enough, and we need the letters in stock.
            if entry.len() <= SLOTS
                && Self::within(&Self::tally(entry), &stock)
            {
                plays.push(entry.to_string());
            }
        }
        plays
    }

    // Whether a play would use the whole rack.
    fn is_bingo(play: &str) -> bool {
        play.len() == SLOTS
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles
            .iter()
            .map(|piece| piece.letter())
            .collect()
    }

    // One bucket per capital letter.
    fn tally(input: &str) -> [u8; LETTER_KINDS] {
        let mut buckets = [0; LETTER_KINDS];

        for code in input.bytes().filter(u8::is_ascii_uppercase) {
            buckets[(code - b'A') as usize] += 1;
        }

        buckets
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rival: &Self) -> bool {
        let mut second = rival.tiles;
        second.sort_by_key(|piece| piece.letter());

        let mut first = self.tiles;
        first.sort_by_key(|piece| piece.letter());

        first == second
    }
}
