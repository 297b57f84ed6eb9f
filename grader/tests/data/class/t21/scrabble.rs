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
        let mut r=[Tile::with_letter(' ');7];
        for t in r.iter_mut(){
            *t=Tile::new();
        }
        Scrabble{tiles:r}
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len(){
            7=>Ok(Scrabble{tiles:tiles.try_into().unwrap()}),
            n=>Err(TileCountError{found:n})
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut s=String::new();
        for t in self.tiles{s.push(t.letter());}
        s
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let r:Vec<char>=self.letters().chars().collect();
        let mut v=Vec::new();
        'next: for w in dictionary::words(){
            if w.len()>7{continue;}
            let mut tmp=r.clone();
            for c in w.chars(){
                if let Some(p)=tmp.iter().position(|x|*x==c){
                    tmp.remove(p);
                }
                else{continue 'next;}
            }
            v.push(w.to_string());
        }
        v
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut v=Vec::new();
        for w in self.words(){
            let mut n=0;
            for c in w.chars(){n+=Self::letter_value(c);}
            v.push(n);
        }
        v.sort();
        v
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
        let mut a=self.tiles;
        let mut b=other.tiles;
        a.sort_by_key(|t|t.letter());
        b.sort_by_key(|t|t.letter());
        a==b
    }
}
