//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const BINGO_BONUS: u32 = 50;

// How many times a character appears in some text.
fn times_in(text: &str, ch: char) -> i32 {
    return text
        .matches(ch)
        .count() as i32;
}

// Length of the longest string in a list.
fn longest(list: &[String]) -> usize {
    let mut best = 0;
    for item in list {
        if item.len() > best {
            best = item.len();
        }
    }
    return best;
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::new();

        for piece in self.tiles {
            joined = format!("{}{}", joined, piece.letter());
        }

        return joined;
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(chosen: &[Tile]) -> Result<Self, TileCountError> {
        let expected = 7;
        let amount = chosen.len();

        if amount == 7 {
            return Ok(Scrabble {
                tiles: chosen.try_into().unwrap(),
            });
        } else {
            return Err(TileCountError { found: amount });
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = Vec::new();

        for turn in 1..=7 {
            hand.push(Tile::new());
        }
        if hand.len() > 7 {
            hand.truncate(7);
        }

        return Scrabble::with_tiles(&hand).unwrap();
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
        let playable = self.words();
        let highest = 0;
        let amount = playable.len();
        let mut points = vec![0; amount];

        // Add every letter onto its word's slot, then order the slots.
        for pos in 0..amount {
            for ch in playable[pos].chars() {
                points[pos] = points[pos] + Self::letter_value(ch);
            }
            if playable[pos].len() > 7 {
                points[pos] = points[pos] + BINGO_BONUS;
            }
        }

        points.sort();
        return points;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut playable = Vec::new();
        let verbose = false;
        let hand = self.letters();

        // An entry is playable when we never run short of one of its letters.
        for entry in dictionary::words() {
            let mut missing = 0;

            if entry.len() <= 7 {
                for ch in entry.chars() {
                    let gap = times_in(entry, ch) - times_in(&hand, ch);

                    if gap > 0 {
                        missing = missing + 1;
                    }
                }

                if verbose {
                    println!("{} is short by {}", entry, missing);
                }

                if missing == 0 {
                    playable.push(entry.to_string());
                }
            }
        }

        return playable;
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let theirs = rhs.letters();
        let mine = self.letters();

        if self.tiles.len() != rhs.tiles.len() {
            return false;
        }

        // Both sides need the same number of every character.
        for ch in mine.chars() {
            if times_in(&mine, ch) != times_in(&theirs, ch) {
                return false;
            }
        }

        return true;
    }
}
