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
        let mut tileArray = [Tile::with_letter('A'); 7];
        for i in 0..7
        {
            tileArray[i] = Tile::new();
        }
        return Scrabble{tiles: tileArray};
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let numTiles = tiles.len();
        if (numTiles == 7)
        {
            let mut tileArray = [Tile::with_letter('A'); 7];
            for i in 0..7
            {
                tileArray[i] = tiles[i];
            }
            return Ok(Scrabble{tiles: tileArray});
        }
        else
        {
            return Err(TileCountError{found: numTiles});
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut rackString = String::new();
        for i in 0..7
        {
            rackString.push(self.tiles[i].letter());
        }
        return rackString;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        //loop over dictionary and keep the valid words
        let mut wordList: Vec<String> = Vec::new();
        for word in dictionary::words()
        {
            if (self.isValidWord(word.to_string()))
            {
                wordList.push(word.to_string());
            }
        }
        return wordList;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        //calculate score of each word then sort
        let wordList = self.words();
        let mut scoreList: Vec<u32> = Vec::new();
        for i in 0..wordList.len()
        {
            let mut wordScore = 0;
            for c in wordList[i].chars()
            {
                wordScore += Self::letter_value(c);
            }
            scoreList.push(wordScore);
        }
        scoreList.sort();
        return scoreList;
    }

    //checks if a word can be made, isUsed stops a tile being picked twice
    fn isValidWord(&self, word: String) -> bool
    {
        let mut isUsed = [false; 7];
        for c in word.chars()
        {
            let mut isFound = false;
            for i in 0..7
            {
                if (self.tiles[i].letter() == c && !isUsed[i])
                {
                    isUsed[i] = true;
                    isFound = true;
                    break;
                }
            }
            if (!isFound)
            {
                return false;
            }
        }
        return true;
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
        //equal if the other rack can make this rack as a word
        return other.isValidWord(self.letters());
    }
}
