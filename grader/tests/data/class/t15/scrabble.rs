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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let mut tileArray = [Tile::with_letter('A'); NUM_TILES]; //init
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
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() != NUM_TILES {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut tileArray = [Tile::with_letter('A'); NUM_TILES]; //init
        for i in 0..NUM_TILES {
            tileArray[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: tileArray });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut buf = String::new();
        for i in 0..NUM_TILES {
            buf.push(self.tiles[i].letter());
        }
        return buf;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut wordList: Vec<String> = Vec::new();
        let rackCount = getCounts(&self.letters());

        for word in dictionary::words() {
            //dont waste time on the long ones
            if word.len() < NUM_TILES {
                let wordCount = getCounts(word);
                let mut flag = true;
                for i in 0..26 {
                    if wordCount[i] > rackCount[i] {
                        flag = false; //not enough of this letter
                    }
                }
                if flag == true {
                    wordList.push(String::from(word));
                }
            }
        }
        return wordList;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut scoreList: Vec<u32> = Vec::new();
        for word in self.words() {
            let mut val = 0;
            for ch in word.chars() {
                val += Self::letter_value(ch);
            }
            scoreList.push(val);
        }
        scoreList.sort(); //low to high
        return scoreList;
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
        let count1 = getCounts(&self.letters());
        let count2 = getCounts(&other.letters());
        for i in 0..26 {
            if count1[i] != count2[i] {
                return false;
            }
        }
        return true;
    }
}

//counts letters, A=0 B=1 etc (ASCII A is 65)
fn getCounts(text: &str) -> [i32; 26] {
    let mut counts = [0; 26];
    for b in text.bytes() {
        if b >= 65 && b <= 90 {
            counts[(b - 65) as usize] += 1;
        }
    }
    return counts;
}
