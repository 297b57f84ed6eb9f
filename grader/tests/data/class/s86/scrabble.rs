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
        let tile1 = Tile::new();
        let tile2 = Tile::new();
        let tile3 = Tile::new();
        let tile4 = Tile::new();
        let tile5 = Tile::new();
        let tile6 = Tile::new();
        let tile7 = Tile::new();
        Self { tiles: [tile1, tile2, tile3, tile4, tile5, tile6, tile7] }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() > 7 {
            Err(TileCountError { found: tiles.len() })
        }
        else if tiles.len() < 7 {
            Err(TileCountError { found: tiles.len() })
        }
        else {
            Ok(Self { tiles: [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]] })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut answer = String::new();
        for t in self.tiles {
            answer.push(t.letter());
        }
        answer
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut answer = Vec::new();
        for word in dictionary::words() {
            let mut needed: Vec<char> = word.chars().collect();
            for t in self.tiles {
                for i in 0..needed.len() {
                    if needed[i] == t.letter() {
                        needed.remove(i);
                        break;
                    }
                }
            }
            if needed.len() == 0 {
                answer.push(word.to_string());
            }
        }
        //println!("{:?}", answer);
        answer
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut answer = Vec::new();
        for word in self.words() {
            let mut num = 0;
            for l in word.chars() {
                num = num + Self::letter_value(l);
            }
            answer.push(num);
        }
        answer.sort();
        answer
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
        let mut list1 = Vec::new();
        let mut list2 = Vec::new();
        for i in 0..7 {
            list1.push(self.tiles[i].letter());
            list2.push(other.tiles[i].letter());
        }
        list1.sort();
        list2.sort();
        if list1 == list2 {
            true
        }
        else {
            false
        }
    }
}
