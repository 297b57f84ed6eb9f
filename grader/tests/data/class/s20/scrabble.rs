//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // create an array of 7 new tiles
        let tile_array = [Tile::new(); 7];
        // return the new object
        Scrabble { tiles: tile_array }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // get the number of tiles
        let size = tiles.len();
        // if it is not 7 then return an error
        if size != 7 {
            let error = TileCountError { found: size };
            return Err(error);
        }
        // copy the tiles into an array
        let tile_array = [
            tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
        ];
        Ok(Scrabble { tiles: tile_array })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // start with an empty string
        let mut output = String::new();
        // add each letter on the end
        for tile in self.tiles {
            output.push(tile.letter());
        }
        output
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // list to hold the answers
        let mut found_words: Vec<String> = Vec::new();
        // loop through the whole dictionary
        for word in dictionary::words() {
            // the letters of the word that we still need
            let mut needed: Vec<char> = word.chars().collect();
            // each tile can cross off one letter
            for tile in self.tiles {
                for i in 0..needed.len() {
                    if needed[i] == tile.letter() {
                        needed.remove(i);
                        break;
                    }
                }
            }
            // if everything is crossed off we can spell it
            if needed.is_empty() {
                found_words.push(word.to_string());
            }
        }
        found_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // get the words
        let found_words = self.words();
        let mut word_scores: Vec<u32> = Vec::new();
        // work out the score for each one
        for word in found_words {
            let mut current_score = 0;
            for letter in word.chars() {
                current_score += Self::letter_value(letter);
            }
            word_scores.push(current_score);
        }
        // sort from lowest to highest
        word_scores.sort();
        word_scores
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
        // put the letters of both racks in lists
        let mut first_rack: Vec<char> = Vec::new();
        let mut second_rack: Vec<char> = Vec::new();
        for i in 0..7 {
            first_rack.push(self.tiles[i].letter());
            second_rack.push(other.tiles[i].letter());
        }
        // sort them so the order does not matter
        first_rack.sort();
        second_rack.sort();
        // == compares the contents, like .equals()
        first_rack == second_rack
    }
}
