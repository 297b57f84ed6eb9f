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
        let tile1: Tile = Tile::new();
        let tile2: Tile = Tile::new();
        let tile3: Tile = Tile::new();
        let tile4: Tile = Tile::new();
        let tile5: Tile = Tile::new();
        let tile6: Tile = Tile::new();
        let tile7: Tile = Tile::new();
        Scrabble {
            tiles: [tile1, tile2, tile3, tile4, tile5, tile6, tile7],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() == 7 {
            // it wouldnt let me use the slice so I make a rack and swap the tiles over
            let mut my_rack: Scrabble = Scrabble::new();
            for i in 0..7 {
                my_rack.tiles[i] = tiles[i].clone();
            }
            Ok(my_rack)
        } else {
            let error = TileCountError { found: tiles.len() };
            Err(error)
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut my_letters: String = String::new();
        for i in 0..7 {
            let next_letter: char = self.tiles[i].letter();
            my_letters.push(next_letter);
        }
        my_letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut my_words: Vec<String> = Vec::new();
        for word in dictionary::words() {
            let mut spare_tiles = self.tiles.clone(); // a copy so the real ones dont get changed
            let mut matches: usize = 0;
            for letter in word.chars() {
                for i in 0..7 {
                    if spare_tiles[i].letter() == letter {
                        spare_tiles[i] = Tile::with_letter('-'); // a dash means used up
                        matches += 1;
                        break; // without this it used up all the As at once
                    }
                }
            }
            if matches == word.len() {
                my_words.push(word.to_string());
            }
        }
        my_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let my_words: Vec<String> = self.words();
        let mut my_scores: Vec<u32> = Vec::new();
        for word in my_words {
            let mut score: u32 = 0;
            for letter in word.chars() {
                score += Self::letter_value(letter);
            }
            my_scores.push(score);
        }
        // bubble sort like in the lecture
        for _pass in 0..my_scores.len() {
            for i in 1..my_scores.len() {
                if my_scores[i - 1] > my_scores[i] {
                    let temp: u32 = my_scores[i];
                    my_scores[i] = my_scores[i - 1];
                    my_scores[i - 1] = temp;
                }
            }
        }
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
        // same idea as words, cross off the other racks tiles and see if all 7 go
        let mut spare_tiles = other.tiles.clone();
        let mut matches: usize = 0;
        for i in 0..7 {
            for j in 0..7 {
                if self.tiles[i] == spare_tiles[j] {
                    spare_tiles[j] = Tile::with_letter('-');
                    matches += 1;
                    break;
                }
            }
        }
        matches == 7
    }
}
