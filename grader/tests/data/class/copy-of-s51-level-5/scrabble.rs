//! A player's rack on the first turn: its letters, its words and their scores.

#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles
            .iter()
            .map(|piece| piece.letter())
            .collect()
    }

    // the hand, alphabetically
    fn arranged(&self) -> Vec<char> {
        let mut glyphs: Vec<char> = self.tiles
            .iter()
            .map(|piece| piece.letter())
            .collect();
        glyphs.sort();
        glyphs
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let double_word = false;
        let mut tally: Vec<u32> = Vec::new();

        for option in self.words() {
            tally.push(Self::points_for(&option));
        }
        if double_word {
            tally.reverse();
        }

        tally.sort();
        tally
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(selection: &[Tile]) -> Result<Self, TileCountError> {
        if selection.len() == 7 { Ok(Self { tiles: selection.try_into().unwrap() }) }
        else { Err(wrong_size(selection)) }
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

    // value of a whole word
    fn points_for(option: &str) -> u32 {
        option.chars().map(Self::letter_value).sum()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut spellable = Vec::new();
        let hand = self.letters();
        let hand_size = hand.len();

        for option in dictionary::words() {
            if covers(&hand, option) { spellable.push(option.to_string()); }
        }

        spellable
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self { tiles: deal() }
    }
}

// seven draws from the bag
fn deal() -> [Tile; 7] {
    core::array::from_fn(|_| Tile::new())
}

// no character may be wanted more often than the hand has it
fn covers(hand: &str, option: &str) -> bool {
    if option.is_empty() { return true; }

    option.chars().all(|glyph| copies(option, glyph) <= copies(hand, glyph))
}

// length of the biggest word in a list
fn longest(options: &[String]) -> usize {
    options.iter().map(|option| option.len()).max().unwrap_or(0)
}

fn copies(text: &str, glyph: char) -> usize {
    text.matches(glyph).count()
}

fn wrong_size(selection: &[Tile]) -> TileCountError {
    TileCountError { found: selection.len() }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, against: &Self) -> bool {
        let theirs = against.arranged();
        let mine = self.arranged();
        if mine.len() != theirs.len() { return false; }

        mine == theirs
    }
}
