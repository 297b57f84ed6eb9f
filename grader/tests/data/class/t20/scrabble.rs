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
        // draw 7 tiles
        let my_tiles = [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()];
        Scrabble { tiles: my_tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let how_many = tiles.len();
        // too few
        if how_many < 7 {
            return Err(TileCountError { found: how_many });
        }
        // too many
        if how_many > 7 {
            return Err(TileCountError { found: how_many });
        }
        // make a rack then swap the tiles for the right ones
        let mut my_rack = Scrabble::new();
        for i in 0..7 {
            my_rack.tiles[i] = tiles[i].clone();
        }
        Ok(my_rack)
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        // start with an empty string
        let mut my_letters = String::new();
        // add each letter on the end
        for tile in &self.tiles {
            my_letters = format!("{}{}", my_letters, tile.letter());
        }
        my_letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // list for the answers
        let mut my_words: Vec<String> = Vec::new();
        let all_letters = self.letters();
        // go through the whole dictionary
        for word in dictionary::words() {
            let mut letters_left = all_letters.clone();
            let mut can_make = true;
            // go through each letter of the word
            for letter in word.chars() {
                if letters_left.contains(letter) {
                    // take the tile away so it cant be used again
                    letters_left = letters_left.replace(letter, "");
                } else {
                    // we havent got it
                    can_make = false;
                    break;
                }
            }
            if can_make == true {
                //println!("{}", word);
                my_words.push(word.to_string());
            }
        }
        my_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let my_words = self.words();
        let mut my_scores: Vec<u32> = Vec::new();
        for word in my_words {
            // score goes back to 0 for each word
            let mut score = 0;
            for letter in word.chars() {
                score = score + Self::letter_value(letter);
            }
            my_scores.push(score);
        }
        // smallest first
        my_scores.sort();
        my_scores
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
        // turn both into lists
        let mut first_rack: Vec<char> = self.letters().chars().collect();
        let mut second_rack: Vec<char> = other.letters().chars().collect();
        // sort them so the order doesnt matter
        first_rack.sort();
        second_rack.sort();
        first_rack == second_rack
    }
}
