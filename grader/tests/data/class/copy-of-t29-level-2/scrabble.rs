//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const HAND_SIZE: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand: [Tile; 7] = [Tile::new(); HAND_SIZE];
        let mut pos: usize = 1;

        while pos < HAND_SIZE {
            hand[pos] = Tile::new();
            pos += 1;
        }

        return Scrabble { tiles: hand };
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(supplied: &[Tile]) -> Result<Self, TileCountError> {
        let size: usize = supplied.len();

        if (size != HAND_SIZE) {
            let wrong_size: TileCountError = TileCountError { found: size };
            return Err(wrong_size);
        }
        let mut game: Scrabble = Scrabble::new();
        for pos in 0..HAND_SIZE {
            game.tiles[pos] = supplied[pos].clone();
        }

        return Ok(game);
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output: String = String::new();

        for pos in 0..self.tiles.len() {
            let piece: Tile = self.tiles[pos];
            output.push(piece.letter());
        }

        return output;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let hand: String = self.letters();
        let mut playable: Vec<String> = Vec::new();

        for entry in dictionary::words() {
            // anything our hand covers goes on the list
            if (Scrabble::can_make(entry, &hand)) {
                playable.push(String::from(entry));
            }
        }

        return playable;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let playable: Vec<String> = self.words();
        let mut points: Vec<u32> = vec![0; playable.len()];

        for pos in 0..playable.len() {
            for ch in playable[pos].chars() {
                points[pos] += Scrabble::letter_value(ch); // running total for this word
            }
        }

        points.sort(); // low to high
        return points;
    }

    /// How often `needle` shows up in `haystack`.
    fn tally(haystack: &str, needle: char) -> i32 {
        let mut seen: i32 = 0;

        for ch in haystack.chars() {
            if (ch == needle) {
                seen += 1;
            }
        }

        return seen;
    }

    /// Whether `available` has enough copies of everything in `goal`.
    fn can_make(goal: &str, available: &str) -> bool {
        for ch in goal.chars() {
            if (Scrabble::tally(goal, ch) > Scrabble::tally(available, ch)) {
                return false;
            }
        }

        return true;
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
        let left: String = self.letters();
        let right: String = rhs.letters();

        // the lengths always match, so this is just an anagram test
        return Scrabble::can_make(&left, &right);
    }
}
