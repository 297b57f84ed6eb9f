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
        // draw 7 times
        let seven_tiles = [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()];
        Scrabble { tiles: seven_tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let how_many = tiles.len();

        if how_many < 7 || how_many > 7 {
            // wrong amount
            Err(TileCountError { found: how_many })
        }
        else {
            // it wouldnt let me just put tiles so i copied them one by one
            let seven_tiles = [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]];
            Ok(Scrabble { tiles: seven_tiles })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut answer = String::new(); // empty string
        let mut counter = 0;
        while counter < 7 {
            answer.push(self.tiles[counter].letter()); // add the next letter
            counter = counter + 1;
        }
        answer
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut good_words: Vec<String> = vec![];
        let my_letters = self.letters();

        for word in dictionary::words() {
            // count the problems with this word
            let mut problems = 0;
            for letter in word.chars() {
                if my_letters.contains(letter) == false {
                    problems = problems + 1; // dont have the letter at all
                }
            }

            // second check, only if it passed the first one
            if problems == 0 {
                for letter in word.chars() {
                    let need = word.matches(letter).count();
                    let have = my_letters.matches(letter).count();
                    if need > have {
                        problems = problems + 1; // have it but not enough times
                    }
                }
            }

            if problems == 0 {
                good_words.push(word.to_string()); // add to the list
            }
        }

        good_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let good_words = self.words();
        let mut numbers: Vec<u32> = vec![];

        // work out the scores
        for i in 0..good_words.len() {
            let mut total = 0;
            for letter in good_words[i].chars() {
                let value = Self::letter_value(letter);
                total = total + value;
            }
            numbers.push(total);
        }

        // bubble sort (from week 4)
        for _pass in 0..numbers.len() {
            for j in 1..numbers.len() {
                if numbers[j-1] > numbers[j] {
                    let temp = numbers[j];
                    numbers[j] = numbers[j-1];
                    numbers[j-1] = temp;
                }
            }
        }

        numbers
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
        // pair up each of my tiles with one of theirs and tick it off
        let mut ticked = [false, false, false, false, false, false, false];
        let mut pairs = 0;

        for i in 0..7 {
            let mut done = false;
            for j in 0..7 {
                if done == false && ticked[j] == false && self.tiles[i] == other.tiles[j] {
                    ticked[j] = true;
                    done = true;
                    pairs = pairs + 1;
                }
            }
        }

        // all 7 have to have a pair
        if pairs == 7 { true } else { false }
    }
}
