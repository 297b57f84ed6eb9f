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
        // [Tile::new(); 7] copies one tile seven times, so redraw all but the first.
        let mut tiles = [Tile::new(); 7];
        for tile in tiles.iter_mut().skip(1) {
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
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }

        // The length was checked above, so this conversion cannot fail.
        let tiles: [Tile; 7] = tiles.try_into().expect("slice should have seven tiles");
        Ok(Scrabble { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut letters = String::new();
        for tile in &self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut results = Vec::new();
        for word in dictionary::words() {
            if self.can_make(word) {
                results.push(String::from(word));
            }
        }
        results
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut scores = Vec::new();
        // Total up each word letter by letter, then put the totals in order.
        for word in self.words() {
            let mut score = 0;
            for letter in word.chars() {
                score += Self::letter_value(letter);
            }
            scores.push(score);
        }
        scores.sort();
        scores
    }

    /// Returns true if every letter of `word` can be matched with a different tile.
    fn can_make(&self, word: &str) -> bool {
        let mut unused = self.letters();
        for letter in word.chars() {
            match unused.find(letter) {
                // Take the tile away so that it can't be played twice.
                Some(index) => {
                    unused.remove(index);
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
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        // Both racks have seven tiles, so if ours can spell all of theirs they must be the same.
        self.can_make(&other.letters())
    }
}
