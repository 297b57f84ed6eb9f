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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let myTiles = [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()];
        return Scrabble { tiles: myTiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if (tiles.len() == 7) {
            let myTiles = [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]];
            return Ok(Scrabble { tiles: myTiles });
        }
        else {
            return Err(TileCountError { found: tiles.len() });
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut letterString = String::from("");
        for i in 0..self.tiles.len() {
            letterString = letterString + &self.tiles[i].letter().to_string();
        }
        return letterString;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut wordList: Vec<String> = Vec::new();
        for currentWord in dictionary::words() {
            if (self.canMakeWord(currentWord) == true) {
                wordList.push(currentWord.to_string());
            }
        }
        return wordList;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let wordList = self.words();
        let mut scoreList: Vec<u32> = Vec::new();
        for i in 0..wordList.len() {
            let mut wordScore = 0;
            for j in 0..wordList[i].len() {
                let currentChar = wordList[i].chars().nth(j).unwrap(); //same as charAt
                wordScore = wordScore + Self::letter_value(currentChar);
            }
            scoreList.push(wordScore);
        }
        scoreList.sort();
        return scoreList;
    }

    //checks if the word can be made from the tiles
    fn canMakeWord(&self, word: &str) -> bool {
        let mut lettersLeft = self.letters();
        for currentChar in word.chars() {
            if (lettersLeft.contains(currentChar)) {
                //take it out so it cant be used again
                lettersLeft = lettersLeft.replacen(currentChar, "", 1);
            }
            else {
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        let myLetters = self.letters();
        let otherLetters = other.letters();
        //check both ways round
        for i in 0..7 {
            if (!otherLetters.contains(self.tiles[i].letter())) {
                return false;
            }
            if (!myLetters.contains(other.tiles[i].letter())) {
                return false;
            }
        }
        return true;
    }
}
