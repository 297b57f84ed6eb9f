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
        let t1 = Tile::new();
        let t2 = Tile::new();
        let t3 = Tile::new();
        let t4 = Tile::new();
        let t5 = Tile::new();
        let t6 = Tile::new();
        let t7 = Tile::new();

        return Scrabble {
            tiles: [t1, t2, t3, t4, t5, t6, t7],
        };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Reject anything that is not exactly a full rack.
        if tiles.len() > 7 {
            return Err(TileCountError { found: tiles.len() });
        }

        if tiles.len() < 7 {
            return Err(TileCountError { found: tiles.len() });
        }

        return Ok(Scrabble {
            tiles: [
                tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
            ],
        });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut my_string = String::from("");

        for i in 0..7 {
            my_string = my_string + &self.tiles[i].letter().to_string();
        }

        return my_string;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Every tile deletes one matching character. A word that disappears
        // completely is playable.
        let mut my_list: Vec<String> = Vec::new();
        let hand = self.letters();

        for word in dictionary::words() {
            let mut temp = word.to_string();

            for x in hand.chars() {
                temp = temp.replacen(x, "", 1);
            }

            if temp == "" {
                my_list.push(word.to_string());
            }
        }

        return my_list;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Total each word, and order the totals afterwards.
        let mut my_list: Vec<u32> = Vec::new();
        let words = self.words();

        for word in words {
            let mut points = 0;

            for x in word.chars() {
                points = points + Self::letter_value(x);
            }

            my_list.push(points);
        }

        my_list.sort();

        return my_list;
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
        let mut temp = other.letters();

        for x in self.letters().chars() {
            temp = temp.replace(x, ""); // Delete this letter from the second rack.
        }

        if temp == "" { return true; } else { return false; }
    }
}
