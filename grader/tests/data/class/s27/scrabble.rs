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
        // make a list of 7 random tiles
        let my_tiles = [Tile::new(); 7];
        return Scrabble { tiles: my_tiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        // check if too few
        if tiles.len() < 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // check if too many
        if tiles.len() > 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // copy them over one by one
        let mut my_tiles = [Tile::new(); 7];
        for i in 0..7 {
            my_tiles[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: my_tiles });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        // start with empty string
        let mut output = "".to_string();
        for i in 0..7 {
            // add the letter on the end
            output.push(self.tiles[i].letter());
        }
        return output;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut word_list: Vec<String> = Vec::new();
        // go through the whole dictionary
        for word in dictionary::words() {
            // cross each of our tiles off the word
            let mut leftover = word.to_string();
            for tile in self.tiles {
                leftover = leftover.replacen(tile.letter(), "", 1);
            }
            // if nothing is left then we had all the letters
            if leftover == "" {
                word_list.push(word.to_string());
            }
        }
        return word_list;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let word_list = self.words();
        let mut score_list: Vec<u32> = Vec::new();
        for word in word_list {
            // score starts at 0 for every word
            let mut score = 0;
            for letter in word.chars() {
                score = score + Self::letter_value(letter);
            }
            score_list.push(score);
        }
        // smallest first
        score_list.sort();
        return score_list;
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
        // sort both so the order doesnt matter
        list1.sort();
        list2.sort();
        if list1 == list2 {
            return true;
        } else {
            return false;
        }
    }
}
