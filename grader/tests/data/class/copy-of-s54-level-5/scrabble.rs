//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

// number of copies of one tile in a hand
fn copies_of(hand: &[Tile], wanted: Tile) -> usize {
    hand.iter().filter(|piece| **piece == wanted).count()
}

// seven fresh tiles
fn deal() -> [Tile; 7] {
    [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()]
}

// for debugging
fn _show(hand: &[Tile]) {
    for piece in hand {
        print!("{} ", piece.letter());
    }
    println!();
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut joined = String::new();

        for piece in self.tiles {
            joined.push(piece.letter());
        }

        joined
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let _limit = self.tiles.len();
        let mut answers = Vec::new();

        'entries: for entry in dictionary::words() {
            if entry.len() < 7 {
                // spend tiles from a spare hand, give up when one is missing
                let mut spare = self.tiles.to_vec();
                for face in entry.chars() {
                    let place = spare.iter().position(|piece| piece.letter() == face);
                    if place.is_none() {
                        continue 'entries;
                    }
                    spare.remove(place.unwrap());
                }
                answers.push(String::from(entry));
            }
        }

        answers
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self { tiles: deal() }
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

    // adds up one entry
    fn worth(entry: &str) -> u32 {
        let mut points = 0;
        if entry.is_empty() {
            return points;
        }
        for face in entry.chars() {
            points += Self::letter_value(face);
        }
        points
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut results = Vec::new();

        for entry in self.words().iter() {
            results.push(Self::worth(entry));
        }

        let _amount = results.len();
        results.sort();
        results
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(hand: &[Tile]) -> Result<Self, TileCountError> {
        match hand.len() {
            0 => Err(TileCountError { found: 0 }),
            7 => Ok(Self { tiles: hand.try_into().expect("length was checked") }),
            wrong => Err(TileCountError { found: wrong }),
        }
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        for piece in self.tiles {
            let theirs = copies_of(&rhs.tiles, piece);
            let ours = copies_of(&self.tiles, piece);

            if ours != theirs {
                return false;
            }
        }

        true
    }
}
