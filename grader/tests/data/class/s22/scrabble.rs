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
        let mut a=[Tile::new();7];
        for i in 0..7{
        a[i]=Tile::new();
        }
        return Scrabble{tiles:a};
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len()!=7{
          return Err(TileCountError{found:tiles.len()});
        }
        let mut a=[Tile::new();7];
        for i in 0..7{
        a[i]=tiles[i];
        }
        return Ok(Scrabble{tiles:a});
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut str=String::new();
        for i in 0..7{
        str.push(self.tiles[i].letter());
        }
        return str;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut res=Vec::new();
        for w in dictionary::words(){
          if w.len()>7 {continue;}
          let mut tmp:Vec<char>=self.letters().chars().collect();
          let mut cnt=0;
          for c in w.chars(){
              for j in 0..7{
              if tmp[j]==c{
                  tmp[j]='*';
                  cnt+=1;
                  break;
              }}
          }
          //println!("{} {}",w,cnt);
          if cnt==w.len(){res.push(w.to_string());}
        }
        return res;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let w=self.words();
        let mut res=Vec::new();
        let mut x=0;
        for i in 0..w.len(){
          for c in w[i].chars(){
          x=x+Self::letter_value(c);
          }
          res.push(x);
        }
        res.sort();
        return res;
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
        for i in 0..7{
          let mut n1=0; let mut n2=0;
          for j in 0..7{
            if self.tiles[j]==self.tiles[i]{n1+=1;}
            if other.tiles[j]==self.tiles[i]{n2+=1;}
          }
          if n1!=n2{return false;}
        }
        return true;
    }
}
