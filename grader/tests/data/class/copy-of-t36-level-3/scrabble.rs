//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        // Equal racks give seven matches, with no tile matched twice.
        let mut matched = 0;
        let mut used = [false, false, false, false, false, false, false];
        for left in 0..7 {
            let mut found = false;

            for right in 0..7 {
                if found == false
                    && used[right] == false
                    && self.tiles[left] == rhs.tiles[right]
                {
                    matched = matched + 1;
                    found = true;
                    used[right] = true;
                }
            }
        }
        if matched == 7 {
            true
        } else {
            false
        }
    }
}

impl Scrabble {
    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError> {
        let size = input.len();
        if size < 7 || size > 7 {
            Err(TileCountError { found: size })
        } else {
            // Slice to array.
            let rack = [
                input[0], input[1], input[2], input[3], input[4], input[5], input[6],
            ];
            Ok(Scrabble { tiles: rack })
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let rack = [
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
        ];
        Scrabble { tiles: rack }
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

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Sum each word, then swap neighbours until the sums are in order.
        let mut results: Vec<u32> = vec![];
        let playable = self.words();
        for n in 0..playable.len() {
            let mut sum = 0;
            for ch in playable[n].chars() {
                let worth = Self::letter_value(ch);
                sum = sum + worth;
            }
            results.push(sum);
        }
        for _round in 0..results.len() {
            for k in 1..results.len() {
                if results[k - 1] > results[k] {
                    let smaller = results[k];
                    results[k] = results[k - 1];
                    results[k - 1] = smaller;
                }
            }
        }
        results
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut pos = 0;
        let mut text = String::new();

        while pos < 7 {
            text.push(self.tiles[pos].letter());
            pos = pos + 1;
        }

        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // An entry is rejected if one of its letters is absent from the rack,
        // or if the rack has too few copies of it.
        let rack = self.letters();
        let mut playable: Vec<String> = vec![];
        for entry in dictionary::words() {
            let mut faults = 0;

            for ch in entry.chars() {
                if rack.contains(ch) == false {
                    faults = faults + 1;
                }
            }
            if faults == 0 {
                for ch in entry.chars() {
                    let in_rack = rack.matches(ch).count();
                    let in_entry = entry.matches(ch).count();

                    if in_entry > in_rack {
                        faults = faults + 1;
                    }
                }
            }
            if faults == 0 {
                playable.push(entry.to_string());
            }
        }
        playable
    }
}
