//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// Puts the letters of some text in alphabetical order, so CAB gives A, B, C.
fn alphabetise(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort();
    letters
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        // My first attempt was just [Tile::new(); 7], but that photocopies one tile
        // seven times. So I go along the rack afterwards and draw each properly.
        let mut tiles = [Tile::new(); 7];
        for place in tiles.iter_mut() {
            *place = Tile::new();
        }
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            // copy_from_slice insists on equal lengths, which we now know we have.
            let mut copied = [tiles[0]; 7];
            copied.copy_from_slice(tiles);
            Ok(Self { tiles: copied })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut spelling = String::new();
        for tile in self.tiles.iter() {
            spelling.push(tile.letter());
        }
        spelling
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // This is how I would do it on paper. Write the rack and the word out
        // alphabetically, then read along the rack once, crossing off the word's
        // next letter whenever it turns up. If the whole word has been crossed off
        // by the end of the rack, it can be played.
        let rack_in_order = alphabetise(&self.letters());
        let mut playable = Vec::new();

        for entry in dictionary::words() {
            // Seven tiles will never make anything longer than seven letters.
            if entry.len() > 7 {
                continue;
            }

            let entry_in_order = alphabetise(entry);
            let mut crossed_off = 0;
            for letter in &rack_in_order {
                if crossed_off < entry_in_order.len() && entry_in_order[crossed_off] == *letter {
                    crossed_off += 1;
                }
            }

            if crossed_off == entry_in_order.len() {
                playable.push(entry.to_owned());
            }
        }

        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // The words arrive alphabetically, which is not the same as by score, so
        // the totals have to be put in order once they have all been worked out.
        let mut totals: Vec<u32> = Vec::new();
        for entry in self.words().iter() {
            let mut running_total: u32 = 0;
            for letter in entry.chars() {
                running_total += Self::letter_value(letter);
            }
            totals.push(running_total);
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
        // Two racks are equal when they are anagrams of one another, and anagrams
        // look identical once they have been alphabetised.
        alphabetise(&self.letters()) == alphabetise(&other.letters())
    }
}
