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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        let mut tiles = [Tile::with_letter(' '); 7];
        for tile in tiles.iter_mut() {
            *tile = Tile::new();
        }
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let found = tiles.len();
        if found != 7 {
            return Err(TileCountError { found });
        }
        let mut copy = [Tile::with_letter(' '); 7];
        for (index, tile) in tiles.iter().enumerate() {
            copy[index] = *tile;
        }
        Ok(Scrabble { tiles: copy })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut result = String::new();
        for tile in self.tiles.iter() {
            result.push(tile.letter());
        }
        result
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut result = Vec::new();
        for word in dictionary::words() {
            if self.can_spell(word) {
                result.push(word.to_string());
            }
        }
        result
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut result = Vec::new();
        for word in self.words() {
            result.push(Self::word_score(&word));
        }
        result.sort();
        result
    }

    fn can_spell(&self, word: &str) -> bool {
        let mut available = self.tiles.to_vec();
        for ch in word.chars() {
            if let Some(index) = available.iter().position(|tile| tile.letter() == ch) {
                available.swap_remove(index);
            } else {
                return false;
            }
        }
        true
    }

    fn word_score(word: &str) -> u32 {
        let mut score = 0;
        for ch in word.chars() {
            score += Self::letter_value(ch);
        }
        score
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
        for tile in self.tiles.iter() {
            let mine = self.tiles.iter().filter(|t| *t == tile).count();
            let theirs = other.tiles.iter().filter(|t| *t == tile).count();
            if mine != theirs {
                return false;
            }
        }
        true
    }
}
