//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

/// Removes the first `piece` from `outstanding`, if there is one.
fn strike(outstanding: &mut Vec<char>, piece: Tile) {
    for pos in 0..outstanding.len() {
        if outstanding[pos] == piece.letter() {
            outstanding.remove(pos);
            break;
        }
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let theirs = rhs.ordered();
        let ours = self.ordered();
        if ours.len() != theirs.len() {
            return false;
        }
        ours == theirs
    }
}

impl Scrabble {
    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals: Vec<u32> = Vec::new();
        let entries = self.words();
        let how_many = entries.len();

        for entry in entries {
            totals.push(Self::total_for(&entry));
        }

        totals.sort();
        totals
    }

    /// What one entry is worth.
    fn total_for(entry: &str) -> u32 {
        let mut sum = 0;
        for ch in entry.chars() {
            sum += Self::letter_value(ch);
        }
        sum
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
        let mut hits: Vec<String> = Vec::new();

        for entry in dictionary::words() {
            if self.covers(entry) {
                hits.push(entry.to_string());
            }
        }

        hits
    }

    /// True when the hand leaves nothing of `entry` outstanding.
    fn covers(&self, entry: &str) -> bool {
        let mut outstanding: Vec<char> = entry.chars().collect();
        for piece in self.tiles {
            strike(&mut outstanding, piece);
        }
        outstanding.is_empty()
    }

    /// Whether the hand holds `ch`.
    fn holds(&self, ch: char) -> bool {
        self.letters().contains(ch)
    }

    /// The hand from A to Z.
    fn ordered(&self) -> Vec<char> {
        let mut chars: Vec<char> = Vec::new();
        for pos in 0..7 {
            chars.push(self.tiles[pos].letter());
        }
        chars.sort();
        chars
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::new();
        for piece in self.tiles {
            joined.push(piece.letter());
        }
        joined
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        let amount = given.len();
        if amount == 0 {
            return Err(TileCountError { found: 0 });
        }
        if amount != 7 {
            let problem = TileCountError { found: amount };
            return Err(problem);
        }

        Ok(Scrabble {
            tiles: Self::to_hand(given),
        })
    }

    /// Slice to fixed array.
    fn to_hand(given: &[Tile]) -> [Tile; 7] {
        [
            given[0], given[1], given[2], given[3], given[4], given[5], given[6],
        ]
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let hand = [Tile::new(); 7];
        Scrabble { tiles: hand }
    }
}
