//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const NUM_TILES: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut tileArray: [Tile; 7] = [Tile::new(); NUM_TILES];
        let mut i: usize = 1;
        while i < NUM_TILES
        {
            tileArray[i] = Tile::new();
            i += 1;
        }
        return Scrabble { tiles: tileArray };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let tileCount: usize = tiles.len();
        if (tileCount != NUM_TILES)
        {
            let error: TileCountError = TileCountError { found: tileCount };
            return Err(error);
        }

        let mut newRack: Scrabble = Scrabble::new();
        for i in 0..NUM_TILES
        {
            newRack.tiles[i] = tiles[i].clone();
        }
        return Ok(newRack);
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut builder: String = String::new();
        for i in 0..self.tiles.len()
        {
            let currentTile: Tile = self.tiles[i];
            builder.push(currentTile.letter());
        }
        return builder;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Check every dictionary entry and keep the valid ones
        let rackString: String = self.letters();
        let mut validWords: Vec<String> = Vec::new();
        for currentWord in dictionary::words()
        {
            if (Scrabble::isValidWord(currentWord, &rackString))
            {
                validWords.push(String::from(currentWord));
            }
        }
        return validWords;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Calculate the score of each valid word, then sort ascending
        let validWords: Vec<String> = self.words();
        let mut scoreList: Vec<u32> = vec![0; validWords.len()];
        for i in 0..validWords.len()
        {
            for c in validWords[i].chars()
            {
                scoreList[i] += Scrabble::letter_value(c);
            }
        }
        scoreList.sort();
        return scoreList;
    }

    /*
     * Counts the occurrences of a character in a string.
     * @return the number of occurrences
     */
    fn countOccurrences(text: &str, target: char) -> i32
    {
        let mut count: i32 = 0;
        for c in text.chars()
        {
            if (c == target)
            {
                count += 1;
            }
        }
        return count;
    }

    /*
     * Checks that the word does not need more of any letter than the rack has.
     * @return true if the word can be made
     */
    fn isValidWord(word: &str, rack: &str) -> bool
    {
        for c in word.chars()
        {
            if (Scrabble::countOccurrences(word, c) > Scrabble::countOccurrences(rack, c))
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
        // Both have 7 tiles, so they are equal if one can be spelled using the other
        let thisString: String = self.letters();
        let otherString: String = other.letters();
        return Scrabble::isValidWord(&thisString, &otherString);
    }
}
