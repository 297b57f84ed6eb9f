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
        let mut bag = Vec::new();
        while bag.len() < 7 {
            bag.push(Tile::new());
        }
        Self { tiles: bag.try_into().expect("should be 7") }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        if tiles.len() == 7 {
            let mut arr = [Tile::new(); 7];
            arr.clone_from_slice(tiles); // compiler wouldnt take tiles directly
            return Ok(Self { tiles: arr })
        }
        return Err(TileCountError { found: tiles.len() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut letter_list = Vec::new();
        for t in self.tiles {
            letter_list.push(t.letter().to_string());
        }
        return letter_list.join("")
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // 7!+7!/1!+7!/2!+... is only 13699 so just try them all
        let mut perms: Vec<String> = Vec::new();
        permutations(String::new(), self.letters().chars().collect(), &mut perms);
        perms.sort();
        // println!("{} perms", perms.len());

        let mut real_words = Vec::new();
        for word in dictionary::words() {
            if word.len() > 7 {
                continue
            }
            let word = word.to_string();
            // .contains was way too slow
            if perms.binary_search(&word).is_ok() {
                real_words.push(word);
            }
        }
        return real_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut score_list = Vec::new();
        for word in self.words().iter() {
            let mut vals = Vec::new();
            for c in word.chars() {
                vals.push(Self::letter_value(c));
            }
            let s: u32 = vals.iter().sum();
            score_list.push(s);
        }
        score_list.sort();
        return score_list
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
        let mut l1 = self.letters().into_bytes();
        let mut l2 = other.letters().into_bytes();
        l1.sort();
        l2.sort();
        return l1 == l2
    }
}

// no itertools in rust std :(  recursive version, gives every length
fn permutations(so_far: String, rest: Vec<char>, out: &mut Vec<String>) {
    for i in 0..rest.len() {
        let mut longer = so_far.clone();
        let mut rest2 = rest.clone();
        longer.push(rest2.remove(i));
        out.push(longer.clone());
        permutations(longer, rest2, out);
    }
}
