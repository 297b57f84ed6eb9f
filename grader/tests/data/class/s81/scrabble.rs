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
        let mut newTiles: [Tile; 7] = [Tile::with_letter('A'); 7];
        for i in 0..newTiles.len() {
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
        let numTiles: usize = tiles.len();
        if numTiles != 7 {
            return Err(TileCountError { found: numTiles });
        }

        let mut tilesCopy: [Tile; 7] = [Tile::with_letter('A'); 7];
        for i in 0..numTiles {
            tilesCopy[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: tilesCopy });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut builder: String = String::new();
        for i in 0..self.tiles.len() {
            builder.push(self.tiles[i].letter());
        }
        return builder;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut wordList: Vec<String> = Vec::new();
        for currentWord in dictionary::words() {
            if self.canSpell(currentWord) {
                wordList.push(String::from(currentWord));
            }
        }
        return wordList;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let wordList: Vec<String> = self.words();
        let mut scoreList: Vec<u32> = Vec::new();
        for i in 0..wordList.len() {
            scoreList.push(Self::getWordScore(&wordList[i]));
        }
        scoreList.sort();
        return scoreList;
    }

    /**
     * Checks whether a word can be made from the rack.
     * @param word the word to check
     * @return true if every letter is matched to a different tile
     */
    fn canSpell(&self, word: &str) -> bool {
        let mut isUsed: [bool; 7] = [false; 7];
        for currentChar in word.chars() {
            let mut wasFound: bool = false;
            for j in 0..7 {
                if !isUsed[j] && self.tiles[j].letter() == currentChar {
                    isUsed[j] = true;
                    wasFound = true;
                    break;
                }
            }
            if !wasFound {
                return false;
            }
        }
        return true;
    }

    /**
     * Calculates the score of one word.
     * @param word the word to score
     * @return the sum of the letter values
     */
    fn getWordScore(word: &str) -> u32 {
        let mut sum: u32 = 0;
        for currentChar in word.chars() {
            sum += Self::letter_value(currentChar);
        }
        return sum;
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
        // Same tiles means the other rack can spell all 7 of our letters
        return other.canSpell(&self.letters());
    }
}
