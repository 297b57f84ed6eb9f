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
        // Draws each of the seven tiles separately
        let tiles = [
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
        ];
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Only a length of seven is allowed, anything else is an error
        match tiles.len() {
            7 => {
                let mut rack = [tiles[0]; 7];
                rack.copy_from_slice(tiles);
                Ok(Self { tiles: rack })
            }
            number => Err(TileCountError { found: number }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Builds the string one tile at a time
        let mut rack_letters = String::new();
        for tile in &self.tiles {
            rack_letters.push(tile.letter());
        }
        rack_letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Tests each dictionary word. Each letter is matched with an unused tile,
        // and the word is kept if every letter got a match.
        let mut playable_words: Vec<String> = Vec::new();

        for word in dictionary::words() {
            let mut used_positions: Vec<usize> = Vec::new();

            for letter in word.chars() {
                for position in 0..7 {
                    let tile = self.tiles[position];
                    if tile.letter() == letter && !used_positions.contains(&position) {
                        used_positions.push(position);
                        break;
                    }
                }
            }

            if used_positions.len() == word.len() {
                playable_words.push(word.to_string());
            }
        }

        // Makes sure they are in order with no repeats
        playable_words.sort();
        playable_words.dedup();
        playable_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Works out the score of every playable word
        let mut word_scores: Vec<u32> = Vec::new();

        for word in self.words() {
            let mut current_score = 0;
            for letter in word.chars() {
                current_score += Self::letter_value(letter);
            }
            word_scores.push(current_score);
        }

        // Makes sure they are in order with no repeats
        word_scores.sort();
        word_scores.dedup();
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
        // Puts both racks in alphabetical order so they can be compared
        let mut first_rack: Vec<char> = self.letters().chars().collect();
        let mut second_rack: Vec<char> = other.letters().chars().collect();
        first_rack.sort();
        second_rack.sort();
        first_rack == second_rack
    }
}
