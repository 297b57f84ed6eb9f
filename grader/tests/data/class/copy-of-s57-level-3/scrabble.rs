//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(supplied: &[Tile]) -> Result<Self, TileCountError> {
        let count = supplied.len();
        if count != 7 {
            return Err(TileCountError { found: count });
        }

        // Copy them across one by one.
        let mut rack = [supplied[0]; 7];
        for place in 1..count {
            rack[place] = supplied[place];
        }
        Ok(Scrabble { tiles: rack })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut rack = [Tile::with_letter('A'); 7];
        for place in 0..7 {
            rack[place] = Tile::new();
        }
        Scrabble { tiles: rack }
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

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let playable = self.words();
        let mut totals = vec![0; playable.len()];

        // Every word has a running total at the same index.
        for index in 0..playable.len() {
            for character in playable[index].chars() {
                totals[index] = totals[index] + Self::letter_value(character);
            }
        }

        totals.sort();
        totals
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut playable = Vec::new();

        for candidate in dictionary::words() {
            let mut hits = 0;
            let mut spent = [0; 7];
            let characters: Vec<char> = candidate.chars().collect();

            // Look for an unspent tile for each character.
            for index in 0..characters.len() {
                for place in 0..7 {
                    if spent[place] == 0 && self.tiles[place].letter() == characters[index] {
                        hits = hits + 1;
                        spent[place] = 1;
                        break;
                    }
                }
            }

            if hits == characters.len() {
                playable.push(candidate.to_string());
            }
        }

        playable
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for place in 0..7 {
            text.push(self.tiles[place].letter());
        }
        text
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, opponent: &Self) -> bool {
        // Sorting makes the order irrelevant.
        let mut theirs: Vec<char> = opponent.letters().chars().collect();
        theirs.sort();

        let mut ours: Vec<char> = self.letters().chars().collect();
        ours.sort();

        ours == theirs
    }
}
