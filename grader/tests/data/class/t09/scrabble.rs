//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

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
        let mut tray = [Tile::with_letter(' '); 7];
        for slot in 0..tray.len() {
            tray[slot] = Tile::new();
        }
        Self { tiles: tray }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let qty = tiles.len();
        if qty < 7 || qty > 7 {
            Err(TileCountError { found: qty })
        } else {
            let mut tray = [Tile::with_letter(' '); 7];
            for (slot, tile) in tiles.iter().enumerate() {
                tray[slot] = *tile;
            }
            Ok(Self { tiles: tray })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut label = String::new();
        for slot in 0..self.tiles.len() {
            let this_letter = self.tiles[slot].letter();
            label.push(this_letter);
        }
        label
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // go through whole list, keep the ones we can supply
        let mut can_make = Vec::new();
        for word in dictionary::words() {
            if self.in_stock(word) {
                can_make.push(word.to_string());
            }
        }
        can_make
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        // score ea. word and file it in after all the lower ones, so list stays in order
        let mut chart: Vec<u32> = Vec::new();
        for word in self.words() {
            let mut score = 0;
            for letter in word.chars() {
                score += Self::letter_value(letter);
            }
            let mut place = 0;
            while place < chart.len() && chart[place] < score {
                place += 1;
            }
            chart.insert(place, score);
        }
        chart
    }

    // true if we have a tile for every letter requested. Tile is removed once issued.
    fn in_stock(&self, request: &str) -> bool {
        let mut stock = self.letters();
        for letter in request.chars() {
            match stock.find(letter) {
                Some(shelf) => {
                    stock.remove(shelf);
                }
                None => return false,
            }
        }
        true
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
        // both have 7 so if we can supply all of theirs there is nothing left over = same
        self.in_stock(&other.letters())
    }
}
