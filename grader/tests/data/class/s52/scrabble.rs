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
        let tiles = [Tile::new(); 7];
        Scrabble { tiles: tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let count = tiles.len();
        if count != 7 {
            return Err(TileCountError { found: count });
        }
        let hand = [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]];
        Ok(Scrabble { tiles: hand })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut hand = String::from("");
        for t in self.tiles {
            hand += &t.letter().to_string();
        }
        return hand;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut answer: Vec<String> = Vec::new();
        let hand = self.letters();
        for word in dictionary::words() {
            if word.len() > 7 { continue; }
            // cross my letters off the word, if nothing is left then it works
            let mut leftover = word.to_string();
            for letter in hand.chars() {
                leftover = leftover.replacen(letter, "", 1);
            }
            //println!("{} {}", word, leftover);
            if leftover == "" {
                answer.push(word.to_string());
            }
        }
        return answer;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut answer: Vec<u32> = Vec::new();
        let words = self.words();
        for word in words {
            let mut score = 0;
            for letter in word.chars() {
                score += Scrabble::letter_value(letter);
            }
            answer.push(score);
        }
        answer.sort();
        return answer;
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
        let mut hand1: Vec<char> = self.letters().chars().collect();
        let mut hand2: Vec<char> = other.letters().chars().collect();
        hand1.sort();
        hand2.sort();
        if hand1 == hand2 {
            return true;
        }
        return false;
    }
}
