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
        // draw seven times into a vector
        let mut drawn = Vec::new();
        for _ in 0..7 {
            drawn.push(Tile::new());
        }
        // unwrap is safe because there are always seven
        Self::with_tiles(&drawn).unwrap()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        // count the tiles first
        let found = tiles.len();
        if found != 7 {
            return Err(TileCountError { found });
        }
        // turn the slice into an array
        let tiles: [Tile; 7] = tiles.try_into().expect("should be seven tiles");
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut rack_letters = String::new();
        // add each letter on to the end
        for tile in self.tiles.iter() {
            rack_letters.push(tile.letter());
        }
        rack_letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut matches = Vec::new();
        let rack_letters = self.letters();
        for word in dictionary::words() {
            // Cross each of our tiles off the word (only once each).
            let mut leftover = word.to_string();
            for letter in rack_letters.chars() {
                if let Some(place) = leftover.find(letter) {
                    leftover.remove(place);
                }
            }
            // If nothing is left then we had all the letters.
            if leftover.is_empty() {
                matches.push(word.to_string());
            }
        }
        // in order and no repeats
        matches.sort();
        matches.dedup();
        matches
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut word_scores = Vec::new();
        for word in self.words() {
            // running total for this word
            let mut sum = 0;
            for letter in word.chars() {
                sum += Self::letter_value(letter);
            }
            word_scores.push(sum);
        }
        // in order and no repeats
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        // copy both racks and put them in alphabetical order
        let mut first = self.tiles;
        let mut second = other.tiles;
        first.sort_by_key(|tile| tile.letter());
        second.sort_by_key(|tile| tile.letter());
        // now they can be compared directly
        first == second
    }
}
