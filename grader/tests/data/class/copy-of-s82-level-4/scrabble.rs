//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    // hand as an ordered list
    fn ordered_hand(&self) -> Vec<char> {
        let mut list: Vec<char> = self
            .letters()
            .chars()
            .collect();
        list.sort();
        list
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

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError> {
        let _amount = input.len();

        match input.try_into() {
            Err(_) => Err(TileCountError {
                found: input.len(),
            }),
            Ok(hand) => Ok(Self { tiles: hand }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut picks = Vec::new();
        for _ in 0..HAND_LEN { picks.push(Tile::new()); }

        Self { tiles: picks.try_into().expect("there should be 7 tiles") }
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut points = Vec::new();
        let mut _best = 0;
        for entry in self.words() {
            let mut subtotal = 0; // reset each time round
            for ch in entry.chars() { subtotal += Self::letter_value(ch); }
            if subtotal > _best { _best = subtotal; }
            points.push(subtotal);
        }
        points.sort();
        points
    }

    // tells you if a letter is a vowel
    #[allow(dead_code)]
    fn is_vowel(ch: char) -> bool {
        "AEIOU".contains(ch)
    }

    // true when the hand has enough tiles to play this entry
    fn is_playable(&self, entry: &str) -> bool {
        let mut pool: Vec<char> = self
            .letters()
            .chars()
            .collect();

        if pool.len() > 100 { return false; }

        for ch in entry.chars() {
            match pool.iter().position(|&item| item == ch) {
                None => return false,
                Some(at) => { pool.remove(at); }
            }
        }

        true
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut _checked = 0;
        let mut options = Vec::new();

        // collect all the playable entries
        for entry in dictionary::words() {
            _checked += 1;
            if entry.len() <= HAND_LEN
                && self.is_playable(entry)
            {
                options.push(entry.to_string());
            }
        }

        options
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();
        for piece in &self.tiles { text.push(piece.letter()); }
        text
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        if self.tiles.len() != rhs.tiles.len() { return false; }

        self.ordered_hand() == rhs.ordered_hand()
    }
}

const HAND_LEN: usize = 7;
