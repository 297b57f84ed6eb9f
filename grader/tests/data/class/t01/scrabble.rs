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
        Scrabble {
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let number_received = tiles.len();
        if number_received != 7 {
            return Err(TileCountError {
                found: number_received,
            });
        }

        Ok(Scrabble {
            tiles: [
                tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
            ],
        })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut listing = String::new();
        for tile in self.tiles {
            listing.push(tile.letter());
        }
        listing
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // I treat the rack as 26 accounts. Every word starts from the same opening
        // balance and each of its letters is a withdrawal of 1. A word is approved
        // provided that no account ends up overdrawn.
        let opening_balance = self.ledger();
        let mut approved = Vec::new();

        for word in dictionary::words() {
            let mut balance = opening_balance;
            let mut overdrawn = false;

            for letter in word.chars() {
                let account = letter as usize - 'A' as usize;
                balance[account] -= 1;
                if balance[account] < 0 {
                    overdrawn = true;
                }
            }

            if !overdrawn {
                approved.push(word.to_string());
            }
        }

        approved
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // One subtotal per word, then sorted ascending.
        let mut subtotals = Vec::new();

        for word in self.words() {
            let mut subtotal = 0;
            for letter in word.chars() {
                subtotal += Self::letter_value(letter);
            }
            subtotals.push(subtotal);
        }

        subtotals.sort();
        subtotals
    }

    /// The number of tiles held for each letter (A is line 0, Z is line 25).
    fn ledger(&self) -> [i32; 26] {
        let mut ledger = [0; 26];
        for tile in self.tiles {
            if tile.letter().is_ascii_uppercase() {
                ledger[tile.letter() as usize - 'A' as usize] += 1;
            }
        }
        ledger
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
        // Reconcile the two racks: tick each of our tiles off against one of
        // theirs that has not been ticked yet. All seven must be accounted for.
        let mut ticked = [false; 7];

        for our_tile in self.tiles {
            for i in 0..7 {
                if !ticked[i] && other.tiles[i] == our_tile {
                    ticked[i] = true;
                    break;
                }
            }
        }

        ticked == [true; 7]
    }
}
