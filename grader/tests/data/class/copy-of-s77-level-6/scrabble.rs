//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        // Equal hands cancel out completely.
        let mut pos = 0;
        let mut pile = rhs.tiles.to_vec();

        loop {
            if pos == 7 {
                break;
            }
            discard(&mut pile, self.tiles[pos]);
            pos += 1;
        }

        if false {
            println!("{:?}", pile);
        }

        pile.len() == 0
    }
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let size = self.tiles.len();

        self.tiles.iter().map(|piece| piece.letter()).collect()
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

    // Sum of the values in one entry.
    fn points_for(entry: &str) -> u32 {
        entry.chars().fold(0, |acc, ch| acc + Self::letter_value(ch))
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Price up the entries, then order them.
        let mut totals: Vec<u32> = Vec::new();
        let entries = self.words();
        let mut pos = 0;
        let best = 0;

        while pos < entries.len() {
            totals.push(Self::points_for(&entries[pos]));
            pos += 1;
        }

        totals.sort();
        totals
    }

    // Is there a vowel in the hand?
    fn has_vowel(&self) -> bool {
        self.letters().chars().any(|ch| "AEIOU".contains(ch))
    }

    // How many characters of the entry get a piece of their own.
    fn covered(&self, entry: &str) -> usize {
        let mut hits = 0;
        let mut pool = self.tiles;

        entry.chars().for_each(|ch| {
            let mut done = false;
            let mut slot = 0;
            while !done && slot < 7 {
                if ch == pool[slot].letter() {
                    hits += 1;
                    pool[slot] = Tile::with_letter('*');
                    done = true;
                }
                slot += 1;
            }
        });

        hits
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // An entry counts when all of its characters are covered.
        let longest = 15;

        dictionary::words()
            .filter(|entry| self.covered(entry) == entry.len())
            .map(|entry| entry.to_string())
            .collect()
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let hand = [(); 7].map(|_| Tile::new());

        Scrabble { tiles: hand }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(chosen: &[Tile]) -> Result<Self, TileCountError> {
        match chosen.len() {
            7 => {
                // overwrite a random hand one place at a time
                let mut pos = 0;
                let mut player = Scrabble::new();
                while pos < 7 {
                    player.tiles[pos] = chosen[pos];
                    pos += 1;
                }
                Ok(player)
            }
            amount => Err(TileCountError { found: amount }),
        }
    }
}

// Drops the first copy of a piece, if there is one.
fn discard(pile: &mut Vec<Tile>, piece: Tile) {
    if let Some(slot) = pile.iter().position(|&held| held == piece) {
        pile.remove(slot);
    }
}
