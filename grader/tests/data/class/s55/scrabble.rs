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
        let mut rack = [Tile::new(); 7];
        // was getting the same letter 7 times without this loop
        for i in 0..rack.len() {
          rack[i] = Tile::new();
        }
        Scrabble {tiles: rack}
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() != 7 {
          return Err(TileCountError {found: tiles.len()});
        }
        let mut game = Scrabble::new();
        for (i, tile) in tiles.iter().enumerate() {
          game.tiles[i] = *tile;
        }
        Ok(game)
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut out = String::new();
        for tile in &self.tiles { out.push(tile.letter()); }
        out
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut out = Vec::new();
        for word in dictionary::words()
        {
          let mut my_letters = self.tiles.map(|t| t.letter());
          let mut hits = 0;
          for ch in word.chars()
          {
            if !my_letters.contains(&ch) { break; }
            for i in 0..7 {
              if my_letters[i] == ch {
                my_letters[i] = '*'; //blank it out so it cant be used twice
                hits += 1;
                break;
              }
            }
          }
          //every letter was found
          if hits == word.len() { out.push(word.to_string()); }
        }


        out
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut out = Vec::new();
        for word in self.words()
        {
          let mut total = 0;
          for ch in word.chars() { total += Self::letter_value(ch); }
          out.push(total);
        }
        out.sort(); //low to high
        out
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
        let mut first = self.tiles.map(|t| t.letter());
        let mut second = other.tiles.map(|t| t.letter());
        first.sort(); second.sort();
        first == second
    }
}
