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
        let mut hand = [Tile::new(); 7];
        for i in 0..hand.len() {
            hand[i] = Tile::new();
        }
        return Scrabble { tiles: hand };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let amount = tiles.len();
        if amount > 7 || amount < 7 {
            return Err(TileCountError { found: amount });
        }
        let mut hand = [Tile::new(); 7];
        for i in 0..amount {
            hand[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: hand });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut text = String::new();
        for tile in self.tiles {
            text = format!("{}{}", text, tile.letter());
        }
        return text;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let hand = self.letters();
        let mut results = Vec::new();
        for word in dictionary::words() {
            let mut missing = 0;
            for ch in word.chars() {
                let in_word = word.matches(ch).count();
                let in_hand = hand.matches(ch).count();
                if in_word > in_hand {
                    missing += 1;
                    break;
                }
            }
            if missing == 0 {
                results.push(word.to_string());
            }
        }
        println!("found {} words", results.len());
        return results;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let words = self.words();
        let mut results = vec![0; words.len()];
        for i in 0..words.len() {
            for ch in words[i].chars() {
                results[i] += Self::letter_value(ch);
            }
        }
        results.sort();
        return results;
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
        let mut same = true;
        for ch in "ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars() {
            let count1 = self.letters().matches(ch).count();
            let count2 = other.letters().matches(ch).count();
            if count1 != count2 {
                same = false;
            }
        }
        return same;
    }
}
