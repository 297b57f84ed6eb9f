//! A player's rack on the first turn: its letters, its words and their scores.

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
        let mut tileArray: [Tile; 7] = [Tile::with_letter(' '); NUM_TILES];

        for i in 0..NUM_TILES {
            tileArray[i] = Tile::new();
        }

        return Scrabble { tiles: tileArray };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // A rack of the wrong size is refused.
        if tiles.len() != NUM_TILES {
            let e = TileCountError { found: tiles.len() };
            return Err(e);
        }

        let mut rack: Scrabble = Scrabble::new();
        for i in 0..NUM_TILES {
            rack.tiles[i] = tiles[i];
        }

        return Ok(rack);
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut sb: String = String::new();

        for i in 0..NUM_TILES {
            sb.push(self.tiles[i].letter());
        }

        return sb;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut wordList: Vec<String> = Vec::new();

        for currentWord in dictionary::words() {
            if self.countMatches(currentWord) == currentWord.len() {
                wordList.push(currentWord.to_string());
            }
        }

        return wordList;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let wordList: Vec<String> = self.words();
        let mut scoreList: Vec<u32> = Vec::new();

        for i in 0..wordList.len() {
            let charArray: Vec<char> = wordList[i].chars().collect();
            let mut wordScore: u32 = 0;

            for j in 0..charArray.len() {
                wordScore += Scrabble::letter_value(charArray[j]);
            }

            scoreList.push(wordScore);
        }

        // Put the cheapest words at the front.
        scoreList.sort();
        return scoreList;
    }

    /// Tells us how much of a string the rack covers, never playing a tile twice.
    fn countMatches(&self, text: &str) -> usize {
        let mut isUsed: [bool; 7] = [false; NUM_TILES];
        let mut numMatches: usize = 0;

        for ch in text.chars() {
            let mut j: usize = 0;
            while j < NUM_TILES && (isUsed[j] || self.tiles[j].letter() != ch) {
                j += 1;
            }

            if j < NUM_TILES {
                isUsed[j] = true;
                numMatches += 1;
            }
        }

        return numMatches;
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
        let otherLetters: String = other.letters();

        return self.countMatches(&otherLetters) == NUM_TILES;
    }
}
