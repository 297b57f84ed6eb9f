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
        let mut newTiles = [Tile::new(); 7];
        for i in 0..7 {
            newTiles[i] = Tile::new();
        }
        return Scrabble { tiles: newTiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // check we have 7 tiles
        if tiles.len() < 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut newTiles = [Tile::new(); 7];
        for i in 0..7 {
            newTiles[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: newTiles });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output = String::new();
        for i in 0..self.tiles.len() {
            output.push(self.tiles[i].letter());
        }
        return output;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut wordList: Vec<String> = Vec::new();
        let rackCounts = Scrabble::getCounts(&self.letters());
        for word in dictionary::words() {
            let wordCounts = Scrabble::getCounts(word);
            let mut isValid = true;
            // not valid if the word needs more of a letter than we have
            for i in 0..26 {
                if wordCounts[i] > rackCounts[i] {
                    isValid = false;
                }
            }
            if isValid {
                wordList.push(word.to_string());
            }
        }
        return wordList;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let wordList = self.words();
        let mut scoreList: Vec<u32> = Vec::new();
        for i in 0..wordList.len() {
            let mut wordScore = 0;
            for c in wordList[i].chars() {
                wordScore += Scrabble::letter_value(c);
            }
            scoreList.push(wordScore);
        }
        scoreList.sort();
        return scoreList;
    }

    // counts each letter, index 0 is A and 25 is Z
    fn getCounts(text: &str) -> [i32; 26] {
        let mut counts = [0; 26];
        for c in text.chars() {
            if c >= 'A' && c <= 'Z' {
                counts[c as usize - 65] += 1;
            }
        }
        return counts;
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
        let myCounts = Scrabble::getCounts(&self.letters());
        let otherCounts = Scrabble::getCounts(&other.letters());
        return myCounts == otherCounts;
    }
}
