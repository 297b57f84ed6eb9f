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
        // 7 random tiles
        Self { tiles: [Tile::new(); 7] }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len() {
            7 => Ok(Self { tiles: tiles.try_into().unwrap() }),
            n => Err(TileCountError { found: n }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output = String::new();
        for tile in self.tiles {
            output += &tile.letter().to_string();
        }
        output
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut answers: Vec<String> = vec![];
        for word in dictionary::words() {
            if word.len() < 8 {
                let mut hand = self.letters();
                let mut hits = 0;
                for ch in word.chars() {
                    if hand.contains(ch) {
                        hand = hand.replacen(ch, "", 1); // use up the tile
                        hits += 1;
                    }
                }
                //println!("{} {}", word, hits);
                if hits == word.len() {
                    answers.push(word.to_string());
                }
            }
        }
        answers
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let words = self.words();
        let mut points = vec![0; words.len()];
        for (i, word) in words.iter().enumerate() {
            for ch in word.chars() {
                points[i] += Self::letter_value(ch);
            }
        }
        points.sort();
        points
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
        let mut rack1 = self.letters().chars().collect::<Vec<char>>();
        rack1.sort();
        let mut rack2 = other.letters().chars().collect::<Vec<char>>();
        rack2.sort();
        rack1 == rack2
    }
}
