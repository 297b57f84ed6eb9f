//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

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
        // Reject anything that is not a full rack.
        if chosen.len() > 7 {
            return Err(TileCountError { found: chosen.len() });
        }

        if chosen.len() < 7 {
            return Err(TileCountError { found: chosen.len() });
        }

        Ok(Scrabble {
            tiles: [chosen[0], chosen[1], chosen[2], chosen[3], chosen[4], chosen[5], chosen[6]],
        })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let g = Tile::new();
        let f = Tile::new();
        let e = Tile::new();
        let d = Tile::new();
        let c = Tile::new();
        let b = Tile::new();
        let a = Tile::new();

        Scrabble { tiles: [a, b, c, d, e, f, g] }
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
        let mut points = Vec::new();

        // Total up every word.
        for entry in self.words() {
            let mut total = 0;
            for ch in entry.chars() {
                total = total + Self::letter_value(ch);
            }
            points.push(total);
        }

        points.sort();
        points.dedup();
        points
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut results = Vec::new();

        for entry in dictionary::words() {
            let mut fits = true;
            let mut remaining = self.letters();

            // Each character uses up one of the remaining tiles.
            for ch in entry.chars() {
                if remaining.contains(ch) {
                    remaining = remaining.replacen(ch, "", 1);
                } else {
                    fits = false;
                    break;
                }
            }

            if fits == true {
                results.push(entry.to_string());
            }
        }

        results
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::new();

        for piece in self.tiles {
            joined.push(piece.letter());
        }

        joined
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let mut theirs: Vec<char> = rhs.letters().chars().collect();
        theirs.sort();

        let mut ours: Vec<char> = self.letters().chars().collect();
        ours.sort();

        ours == theirs
    }
}
