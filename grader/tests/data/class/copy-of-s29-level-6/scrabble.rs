//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

const HAND_LEN: usize = 7;

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, second: &Self) -> bool {
        let goal = second.letters();
        match goal.is_empty() {
            true => false,
            false => self.has_tiles_for(&goal),
        }
    }
}

impl Scrabble {
    /// Goes through the goal until it ends or a tile is missing.
    fn has_tiles_for(&self, goal: &str) -> bool {
        let mut success = true;
        let mut pending = goal.chars();
        let mut pool = self.letters();
        while success {
            match pending.next() {
                None => break,
                Some(mark) => success = take_out(&mut pool, mark),
            }
        }
        success
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals: Vec<u32> = Vec::new();
        let _bonus = 0;
        for entry in self.words() {
            let mut running = 0;
            for mark in entry.chars() {
                running += Self::letter_value(mark);
            }
            totals.push(running);
        }
        if totals.len() > 1 {
            totals.sort();
        }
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

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut at = 0;
        let mut display = String::new();
        while at < self.tiles.len() {
            display.push(self.tiles[at].letter());
            at += 1;
        }
        display
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut kept = Vec::new();
        let mut _skipped = 0;
        for entry in dictionary::words() {
            if entry.len() >= HAND_LEN {
                _skipped += 1;
                continue;
            }
            if self.has_tiles_for(entry) {
                kept.push(entry.to_string());
            }
        }
        kept
    }

    /// Whether the player holds a certain letter.
    #[allow(dead_code)]
    fn holds(&self, mark: char) -> bool {
        self.tiles.iter().any(|piece| piece.letter() == mark)
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(offered: &[Tile]) -> Result<Self, TileCountError> {
        match offered.len() {
            HAND_LEN => Ok(Self::pack(offered.to_vec())),
            wrong => Err(TileCountError { found: wrong }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut drawn: Vec<Tile> = Vec::new();
        // Keep drawing until the hand is full.
        while drawn.len() < HAND_LEN {
            drawn.push(Tile::new());
        }
        Self::pack(drawn)
    }

    /// Moves a full list into a rack.
    fn pack(list: Vec<Tile>) -> Self {
        let fixed = list.try_into().expect("hand is the wrong size");
        Scrabble { tiles: fixed }
    }
}

/// Deletes one copy of a character, and says if there was one.
fn take_out(pool: &mut String, mark: char) -> bool {
    match pool.find(mark) {
        None => false,
        Some(spot) => {
            pool.remove(spot);
            true
        }
    }
}
