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
        let mut tileList: Vec<Tile> = Vec::new();
        while tileList.len() < 7
        {
            tileList.push(Tile::new());
        }
        return Scrabble::with_tiles(&tileList).unwrap();
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let tileCount: usize = tiles.len();
        if tileCount != 7
        {
            return Err(TileCountError { found: tileCount });
        }
        let tileArray: [Tile; 7] = tiles.try_into().unwrap();
        return Ok(Scrabble { tiles: tileArray });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut rackText: String = String::new();
        for currentTile in self.tiles.iter()
        {
            rackText += &currentTile.letter().to_string();
        }
        return rackText;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut validWords: Vec<String> = Vec::new();
        // Test every dictionary entry against the rack
        for currentWord in dictionary::words()
        {
            if self.canMakeWord(currentWord)
            {
                validWords.push(String::from(currentWord));
            }
        }
        return validWords;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut wordScores: Vec<u32> = Vec::new();
        // Calculate the points for each valid word
        for currentWord in self.words()
        {
            let mut totalPoints: u32 = 0;
            for currentChar in currentWord.chars()
            {
                totalPoints += Scrabble::letter_value(currentChar);
            }
            wordScores.push(totalPoints);
        }
        wordScores.sort();
        return wordScores;
    }

    // Checks whether the rack holds enough tiles for the word.
    // Each matched tile is removed from a working copy.
    fn canMakeWord(&self, word: &str) -> bool
    {
        let mut remainingTiles: Vec<Tile> = self.tiles.to_vec();
        for currentChar in word.chars()
        {
            match remainingTiles.iter().position(|t| t.letter() == currentChar)
            {
                Some(tileIndex) => { remainingTiles.remove(tileIndex); }
                None => { return false; }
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
        // Both racks have 7 tiles, so if one can spell the other they are the same
        return self.canMakeWord(&other.letters());
    }
}
