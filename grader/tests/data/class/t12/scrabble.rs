//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // Hint: Each of the seven tiles needs its own draw from the bag.
        // draw 7 times
        let my_tiles = [Tile::new(), Tile::new(), Tile::new(), Tile::new(),
                        Tile::new(), Tile::new(), Tile::new()];
        Self { tiles: my_tiles }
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
        // let my_tiles = tiles;   <- doesnt work, slice isnt an array
        let my_tiles: [Tile; 7] = tiles.try_into().unwrap();
        Ok(Self { tiles: my_tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut answer = "".to_string();
        for t in self.tiles.iter() {
            answer = format!("{}{}", answer, t.letter());
        }
        answer
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // tally of what i have
        let mut tally: HashMap<char, i32> = HashMap::new();
        for l in self.letters().chars() {
            if tally.contains_key(&l) {
                tally.insert(l, tally[&l] + 1);
            } else {
                tally.insert(l, 1);
            }
        }

        let mut answer: Vec<String> = vec![];
        for word in dictionary::words() {
            let mut possible = true;
            for l in word.chars() {
                // either i dont have the letter at all or dont have enough of it
                if !tally.contains_key(&l) {
                    possible = false;
                    break;
                }
                let times_needed = word.chars().filter(|x| *x == l).count() as i32;
                if times_needed > tally[&l] {
                    possible = false;
                    break;
                }
            }
            if possible {
                // println!("found {}", word);
                answer.push(word.to_string());
            }
        }
        answer
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let my_words = self.words();
        // my_words.sort_by_key(|word| word.len());   no - short words can score more (ZA)

        let mut answer: Vec<u32> = vec![];
        for word in &my_words {
            let mut word_score = 0;
            for l in word.chars() {
                word_score += Self::letter_value(l);
            }
            answer.push(word_score);
        }
        answer.sort(); // sort the numbers instead
        answer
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
        // go thru the alphabet, should be the same amount of each one
        for l in "ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars() {
            let me = self.letters().chars().filter(|x| *x == l).count();
            let them = other.letters().chars().filter(|x| *x == l).count();
            if me != them {
                return false;
            }
        }
        return true;
    }
}
