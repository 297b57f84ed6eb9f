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
        let T1 = Tile::new();
        let T2 = Tile::new();
        let T3 = Tile::new();
        let T4 = Tile::new();
        let T5 = Tile::new();
        let T6 = Tile::new();
        let T7 = Tile::new();
        return Scrabble { tiles: [T1,T2,T3,T4,T5,T6,T7] };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let N = tiles.len();
        if N == 7 {
            return Ok(Scrabble { tiles: [tiles[0],tiles[1],tiles[2],tiles[3],tiles[4],tiles[5],tiles[6]] });
        } else {
            return Err(TileCountError { found: N });
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut S = String::new();
        for i in 0..7 {
            S.push(self.tiles[i].letter());
        }
        return S;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        let mut output: Vec<String> = Vec::new();
        for w in dictionary::words() {
            let W: Vec<char> = w.chars().collect();
            let N = W.len();
            let mut used = [0,0,0,0,0,0,0]; // like zeros(1,7)
            for i in 0..N {
                for j in 0..7 {
                    if W[i] == self.tiles[j].letter() && used[j] == 0 {
                        used[j] = 1;
                        break;
                    }
                }
            }
            // number of tiles used should = length of word
            let mut total = 0;
            for k in 0..7 {
                total = total + used[k];
            }
            if total == N {
                output.push(w.to_string());
            }
        }
        return output;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let A = self.words();
        let mut P: Vec<u32> = vec![0; A.len()]; // preallocate
        for i in 0..A.len() {
            for c in A[i].chars() {
                P[i] = P[i] + Self::letter_value(c);
            }
        }
        P.sort();
        return P;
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
        let mut A = ['A'; 7];
        let mut B = ['A'; 7];
        for i in 0..7 {
            A[i] = self.tiles[i].letter();
            B[i] = other.tiles[i].letter();
        }
        A.sort();
        B.sort();
        if A == B {
            return true;
        } else {
            return false;
        }
    }
}
