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
        Scrabble {
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // unwrap is safe here because the length was checked above
        Ok(Scrabble {
            tiles: tiles.try_into().unwrap(),
        })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut rack_string = String::new();
        for tile in self.tiles {
            rack_string.push(tile.letter());
        }
        rack_string
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Method: test every dictionary word against the rack and keep those that pass.
        // The dictionary is already ordered with no repeats, so the result is too.
        let mut playable_words = Vec::new();
        for word in dictionary::words() {
            if self.can_spell(word) {
                playable_words.push(word.to_string());
            }
        }
        playable_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut word_scores = Vec::new();

        // Step 1: add up the letter values of each playable word
        for word in self.words() {
            let mut running_total = 0;
            for letter in word.chars() {
                running_total += Self::letter_value(letter);
            }
            word_scores.push(running_total);
        }

        // Step 2: put them in ascending order (equal scores are kept)
        word_scores.sort();
        word_scores
    }

    /// Checks whether the rack can spell `word`. Each letter is taken out of a copy
    /// of the rack as it is used, the same as placing a real tile on the board.
    fn can_spell(&self, word: &str) -> bool {
        let mut remaining = self.letters();
        for letter in word.chars() {
            match remaining.find(letter) {
                Some(position) => {
                    remaining.remove(position);
                }
                None => return false,
            }
        }
        true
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
        // Both racks have 7 tiles, so if this rack can "spell" the other one then
        // every tile has been paired off and they must be the same.
        self.can_spell(&other.letters())
    }
}
