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
        let mut hand = [Tile::new(); 7];
        // The first slot is random already, so redraw the other six.
        for slot in 1..7 {
            hand[slot] = Tile::new();
        }

        Scrabble { tiles: hand }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        let amount = given.len();
        if amount != 7 {
            return Err(TileCountError { found: amount });
        }

        let mut hand = [given[0]; 7];
        hand.copy_from_slice(given);
        Ok(Scrabble { tiles: hand })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for slot in 0..7 {
            text.push(self.tiles[slot].letter());
        }
        text
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let full_stock = count_letters(&self.letters());
        let mut playable = Vec::new();

        for candidate in dictionary::words() {
            // Spend one from the stock per letter, and give up if it runs out.
            let mut stock = full_stock;
            let mut fits = true;

            for code in candidate.bytes() {
                let position = code as usize;
                if stock[position] == 0 {
                    fits = false;
                    break;
                }
                stock[position] -= 1;
            }

            if fits {
                playable.push(candidate.to_string());
            }
        }

        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals = Vec::new();

        for entry in self.words() {
            let mut points = 0;
            for symbol in entry.chars() {
                points += Self::letter_value(symbol);
            }
            totals.push(points);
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
    fn eq(&self, rhs: &Self) -> bool {
        count_letters(&self.letters()) == count_letters(&rhs.letters())
    }
}

/// Works out how many times each character is in the text.
fn count_letters(text: &str) -> [u8; 256] {
    let mut tally = [0; 256];
    for code in text.bytes() {
        tally[code as usize] += 1;
    }
    tally
}
