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
        // `from_fn` draws once for each place. `[Tile::new(); 7]` would draw
        // one tile and copy it seven times.
        let tiles = std::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // A slice only turns into an array when their lengths agree.
        match tiles.try_into() {
            Ok(seven_tiles) => Ok(Self { tiles: seven_tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // The list is in order and has no repeats, so what we keep of it is too.
        let mut words = Vec::new();
        for word in dictionary::words() {
            if self.has_tiles_for(word) {
                words.push(word.to_string());
            }
        }
        words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            // There are no bonuses: the values of the letters are just added up.
            scores.push(word.chars().map(Self::letter_value).sum());
        }
        scores.sort();
        scores
    }

    /// Tells whether `word` can be laid out without using any tile twice.
    fn has_tiles_for(&self, word: &str) -> bool {
        // Most words are longer than a rack, and need no closer look.
        if word.len() > self.tiles.len() {
            return false;
        }

        // Take a tile away for each letter, as a player would.
        let mut letters_left = self.letters();
        for letter in word.chars() {
            match letters_left.find(letter) {
                Some(place) => letters_left.remove(place),
                None => return false,
            };
        }
        true
    }

    /// Returns the rack's letters in alphabetical order.
    fn sorted_letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.letters().chars().collect();
        letters.sort();
        letters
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
        // Sorting forgets the order, but not how many there are of each letter.
        self.sorted_letters() == other.sorted_letters()
    }
}
