//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

/// Pulls a full hand out of the bag.
fn draw_hand() -> [Tile; 7] {
    [
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
    ]
}

/// Rejects a hand of the wrong size.
fn check_size(size: usize) -> Result<(), TileCountError> {
    if size > 7 {
        return Err(TileCountError { found: size });
    }
    if size < 7 {
        return Err(TileCountError { found: size });
    }
    Ok(())
}

/// Decides whether `entry` can be built out of `stock`, crossing letters off on the way.
fn is_playable(entry: &str, stock: &String) -> bool {
    let mut possible = true;
    let mut unspent = stock.clone();

    for ch in entry.chars() {
        if unspent.contains(ch) {
            unspent = unspent.replace(ch, "");
        } else {
            possible = false;
            break;
        }
    }

    possible
}

/// Length of the longest word in a list.
fn longest(entries: &[String]) -> usize {
    entries.iter().map(|entry| entry.len()).max().unwrap_or(0)
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, against: &Self) -> bool {
        let theirs = against.alphabetised();
        let ours = self.alphabetised();

        ours == theirs
    }
}

impl Scrabble {
    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(chosen: &[Tile]) -> Result<Self, TileCountError> {
        let size = chosen.len();
        check_size(size)?;

        let mut hand = Scrabble::new();
        for pos in 0..7 {
            hand.tiles[pos] = chosen[pos].clone();
        }

        Ok(hand)
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let dealt = draw_hand();
        Scrabble { tiles: dealt }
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

    /// What a single word is worth.
    fn points_for(entry: &str) -> u32 {
        let multiplier = 1;
        let mut points = 0;

        for ch in entry.chars() {
            points = points + Self::letter_value(ch);
        }
        if multiplier > 1 {
            points = points * multiplier;
        }

        points
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut results: Vec<u32> = Vec::new();
        let playable = self.words();

        for entry in playable {
            results.push(Self::points_for(&entry));
        }

        results.sort();
        results
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let stock = self.letters();
        let rack_size = stock.len();
        let mut playable: Vec<String> = Vec::new();

        if stock.is_empty() {
            return playable;
        }

        for entry in dictionary::words() {
            if is_playable(entry, &stock) == true {
                playable.push(entry.to_string());
            }
        }

        playable
    }

    /// The rack from A to Z, which makes racks easy to compare.
    fn alphabetised(&self) -> Vec<char> {
        let mut faces: Vec<char> = self.letters().chars().collect();
        faces.sort();
        faces
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();

        for piece in &self.tiles {
            text = format!("{}{}", text, piece.letter());
        }

        text
    }
}
