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
      return Scrabble { tiles: [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()] };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
      if (tiles.len() == 7) {
        let newTiles = [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]];
        return Ok(Scrabble { tiles: newTiles });
      } else {
        return Err(TileCountError { found: tiles.len() });
      }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
      return self.tiles.iter().map(|t| t.letter().to_string()).collect::<Vec<String>>().join("");
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
      let mut foundWords: Vec<String> = vec![];
      for word in dictionary::words() {
        let mut lettersLeft: Vec<char> = self.letters().chars().collect();
        let mut canMake = true;
        for c in word.chars() {
          // position is basically indexOf
          let index = lettersLeft.iter().position(|x| *x == c);
          if (index.is_none()) {
            canMake = false;
            break;
          }
          lettersLeft.remove(index.unwrap()); // take it out so it cant be used again
        }
        if (canMake) { foundWords.push(word.to_string()); }
      }
      return foundWords;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
      // fold = reduce, totals up each word
      let mut allScores: Vec<u32> = self.words().iter().map(|w| w.chars().fold(0, |acc, c| acc + Self::letter_value(c))).collect();
      allScores.sort_by(|a, b| a.cmp(b));
      return allScores;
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
      let mut myLetters: Vec<char> = self.letters().chars().collect();
      let mut otherLetters: Vec<char> = other.letters().chars().collect();
      myLetters.sort();
      otherLetters.sort();
      return myLetters == otherLetters;
    }
}
