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
        Scrabble{tiles:[Tile::new(),Tile::new(),Tile::new(),Tile::new(),Tile::new(),Tile::new(),Tile::new()]}
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len()==7 {
        let t = [tiles[0],tiles[1],tiles[2],tiles[3],tiles[4],tiles[5],tiles[6]];
        return Ok(Scrabble{tiles:t});
        }
        Err(TileCountError{found:tiles.len()})
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut s = "".to_string();
        for x in 0..7 {
            s = s + &self.tiles[x].letter().to_string();
        }
        s
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut ans = vec![];
        for w in dictionary::words() {
            let mut stock = self.letters();
            let mut ok = 1;
            for x in w.chars() {
              if stock.contains(x) {
                stock = stock.replacen(x,"",1);
              }
              else {
                ok = 0;
                break;
              }
            }
            if ok==1 { ans.push(w.to_string()); }
        }
        //println!("{:?}",ans);
        ans
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut ans2 = vec![];
        for w in self.words() {
            let mut tot = 0;
            for x in w.chars() { tot = tot+Self::letter_value(x); }
            ans2.push(tot);
        }
        ans2.sort();
        ans2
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
        let mut tot1 = 0;
        let mut tot2 = 0;
        for x in 0..7 {
            // letter_value didnt work, A and E are both 1
            tot1 = tot1 + self.tiles[x].letter() as u32;
            tot2 = tot2 + other.tiles[x].letter() as u32;
        }
        if tot1==tot2 { true } else { false }
    }
}
