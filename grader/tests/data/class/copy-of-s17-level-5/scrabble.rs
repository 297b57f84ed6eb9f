//! A player's rack on the first turn: its letters, its words and their scores.

#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const FIRST_CODE: usize = 65;
const LIMIT: usize = 7;

/// Turns a tile into its position in the alphabet.
fn bucket(piece: Tile) -> usize {
    piece.letter() as usize - FIRST_CODE
}

/// Turns a position in the alphabet back into a character.
fn bucket_name(position: usize) -> char {
    (position + FIRST_CODE) as u8 as char
}

/// True when nothing is left over in any bucket.
fn all_zero(balance: &[i32; 26]) -> bool {
    for position in 0..26 {
        if balance[position] != 0 { return false; }
    }
    true
}

/// Tests an entry against the amounts in stock.
fn affordable(entry: &str, stock: &[i32; 26]) -> bool {
    let mut status = 1;
    let mut demand = [0; 26];
    let codes = entry.as_bytes();

    for step in 0..codes.len() {
        let position = codes[step] as usize - FIRST_CODE;
        demand[position] += 1;
        if demand[position] > stock[position] { status = 0; }
    }

    status == 1
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rival: &Self) -> bool {
        let mut balance = [0i32; 26];
        let mismatches = 0;

        // Matching tiles cancel out.
        for slot in 0..7 {
            balance[bucket(rival.tiles[slot])] -= 1;
            balance[bucket(self.tiles[slot])] += 1;
        }

        all_zero(&balance)
    }
}

impl Scrabble {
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

    /// What a single entry is worth.
    fn worth(entry: &str) -> u32 {
        let mut points = 0;
        for code in entry.bytes() { points += Scrabble::letter_value(code as char); }
        points
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals = Vec::new();
        for entry in self.words() { totals.push(Scrabble::worth(&entry)); }

        if totals.is_empty() { return totals; }
        totals.sort();
        totals
    }

    /// How many of each letter the player owns.
    fn inventory(&self) -> [i32; 26] {
        let mut stock = [0; 26];
        for slot in 0..7 { stock[bucket(self.tiles[slot])] += 1; }
        stock
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let stock = self.inventory();
        let shortest = 2;
        let mut playable = Vec::new();

        for entry in dictionary::words() {
            if entry.is_empty() { continue; }
            if entry.len() >= LIMIT { continue; }
            if affordable(entry, &stock) { playable.push(entry.to_owned()); }
        }

        playable
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for slot in 0..7 { text.push(self.tiles[slot].letter()); }
        text
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(chosen: &[Tile]) -> Result<Self, TileCountError> {
        if chosen.len() > 7 || chosen.len() < 7 {
            return Err(TileCountError {
                found: chosen.len(),
            });
        }

        // Start from any hand and write over it.
        let mut player = Scrabble::new();
        for slot in 0..7 { player.tiles[slot] = chosen[slot]; }
        Ok(player)
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::new(); 7];
        for slot in 0..7 { hand[slot] = Tile::new(); }

        Scrabble { tiles: hand }
    }
}
