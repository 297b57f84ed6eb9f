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
        Self{ tiles: [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()] }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len()!=7 { return Err(TileCountError{ found: tiles.len() }); }
        let mut arr = [Tile::with_letter(' '); 7];
        for (i,tile) in tiles.iter().enumerate(){
          arr[i] = *tile;
        }
        Ok(Self{ tiles: arr })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut s = String::new();
        for t in self.tiles { s.push(t.letter()); }
        s
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut matches = Vec::new();
        for word in dictionary::words(){
          if word.len()>=7 { continue; } //too long, skip to speed it up
          let mut pool: Vec<char> = self.letters().chars().collect();
          let mut hits = 0;
          for c in word.chars(){
            for j in 0..pool.len(){
              if pool[j]==c {
                pool[j] = '_'; //tile is used up
                hits+=1;
                break;
              }
            }
          }
          //every letter was found
          if hits==word.len() { matches.push(word.to_string()); }
        }
        matches
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut totals = Vec::new();
        for word in self.words().iter(){
          let mut sum = 0;
          for c in word.chars() { sum+=Self::letter_value(c); }
          totals.push(sum);
        }
        totals.sort();
        totals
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
        let mut rack1 = self.letters().into_bytes();
        let mut rack2 = other.letters().into_bytes();
        rack1.sort(); rack2.sort();
        rack1==rack2
    }
}
