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
    fn eq(&self, rival: &Self) -> bool {
        let their_text = rival.letters();
        let our_text = self.letters();

        // neither rack may hold a letter that the other lacks
        for ch in their_text.chars() {
            if !our_text.contains(ch) { return false; }
        }
        for ch in our_text.chars() {
            if !their_text.contains(ch) { return false; }
        }

        true
    }
}

impl Scrabble {
    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(source: &[Tile]) -> Result<Self, TileCountError> {
        if source.len() == 7 {
            let copied = [
                source[0], source[1], source[2], source[3],
                source[4], source[5], source[6],
            ];

            Ok(Scrabble { tiles: copied })
        } else {
            Err(TileCountError {
                found: source.len(),
            })
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut drawn = vec![];

        for _ in 0..7 { drawn.push(Tile::new()); }

        Scrabble::with_tiles(&drawn).unwrap()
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
        let mut totals = vec![];

        for entry in self.words() {
            let mut total = 0;
            for ch in entry.chars() { total += Scrabble::letter_value(ch); }
            totals.push(total);
        }

        totals.sort();
        totals
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut spellable = vec![];
        let rack_text = self.letters();

        for entry in dictionary::words() {
            let mut fits = true;

            // rejected if it needs more of a letter than we hold
            for ch in entry.chars() {
                if entry.matches(ch).count()
                    > rack_text.matches(ch).count()
                {
                    fits = false;
                    break;
                }
            }

            if fits { spellable.push(entry.to_string()); }
        }

        spellable
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output = "".to_string();

        for piece in self.tiles.iter() {
            output += &piece.letter().to_string();
        }

        output
    }
}
