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
        let tiles = [Tile::new(); 7]; // 7 random tiles
        return Scrabble { tiles };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() < 7 {
          return Err(TileCountError { found: tiles.len() }); // too few
        }
        if tiles.len() > 7 {
          return Err(TileCountError { found: tiles.len() }); // too many
        }
        let tiles2 = [tiles[0],tiles[1],tiles[2],tiles[3],tiles[4],tiles[5],tiles[6]];
        return Ok(Scrabble { tiles: tiles2 });
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut answer = String::from("");
        let mut i = 0;
        while i < 7 {
        answer.push(self.tiles[i].letter());
        i = i + 1;
        }
        return answer;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut answer: Vec<String> = Vec::new();
        for word in dictionary::words() {
          let mut temp: Vec<char> = word.chars().collect();
          let mut i = 0;
          while i < 7 {
              // cross the tile off the word
              let mut j = 0;
              while j < temp.len() {
                if temp[j] == self.tiles[i].letter() {
                    temp.remove(j);
                    break;
                }
                j = j + 1;
              }
              i = i + 1;
          }
          //println!("{:?}", temp);
            if temp.len() == 0 {
            answer.push(word.to_string());
            }
        }


        return answer;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut answer: Vec<u32> = Vec::new();
        for word in self.words() {
          let mut points = 0;
          for letter in word.chars() {
          points = points + Self::letter_value(letter);
          }
          answer.push(points);
        }
        answer.sort();
        return answer;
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
        //return self.tiles == other.tiles;
        let mut list1: Vec<char> = self.letters().chars().collect();
        let mut list2: Vec<char> = other.letters().chars().collect();
        list1.sort();
        list2.sort();
        if list1 == list2 {
            return true;
        } else {
            return false;
        }
    }
}
