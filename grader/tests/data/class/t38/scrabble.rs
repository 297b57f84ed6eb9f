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
        let mut draws = Vec::new();
        for i in 1..=7 {
            draws.push(Tile::new()); // with replacement
        }
        return Scrabble::with_tiles(&draws).unwrap();
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let n = tiles.len();
        if n == 7 {
            return Ok(Scrabble { tiles: tiles.try_into().unwrap() });
        } else {
            return Err(TileCountError { found: n });
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut out = String::new();
        for t in self.tiles {
            out = format!("{}{}", out, t.letter()); // paste0
        }
        return out;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // supply = letters we hold, demand = letters the word needs.
        // keep the word if there is no excess demand for any letter
        let supply = self.letters();
        let mut out = Vec::new();
        for w in dictionary::words() {
            let mut shortages = 0;
            if w.len() <= 7 {
                for l in w.chars() {
                    let excess_demand = freq(w, l) - freq(&supply, l);
                    if excess_demand > 0 {
                        shortages = shortages + 1;
                    }
                }
                if shortages == 0 {
                    out.push(w.to_string());
                }
            }
        }
        return out;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let word_list = self.words();
        let n = word_list.len();
        let mut totals = vec![0; n]; // rep(0, n)
        // NB index starts at 0 not 1
        for i in 0..n {
            for l in word_list[i].chars() {
                totals[i] = totals[i] + Self::letter_value(l);
            }
        }
        totals.sort();
        return totals;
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
        // compare the frequency of each letter
        let x = self.letters();
        let y = other.letters();
        for l in x.chars() {
            if freq(&x, l) != freq(&y, l) {
                return false;
            }
        }
        return true;
    }
}

// ---- helper functions ----

// same as sum(x == l) in R
fn freq(x: &str, l: char) -> i32 {
    return x.matches(l).count() as i32;
}
