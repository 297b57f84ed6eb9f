//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

const HAND_LEN: usize = 7;

// how often ch turns up in a string
fn occurrences(entry: &str, ch: char) -> usize {
    let mut seen = 0;
    for current in entry.chars() {
        if current == ch {
            seen += 1;
        }
    }
    seen
}

// highest of some scores
#[allow(dead_code)]
fn best(points: &[u32]) -> u32 {
    points.iter().copied().max().unwrap_or(0)
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let mut same = true;
        if rhs.tiles.len() != HAND_LEN {
            same = false;
        }
        for ch in self.letters().chars() {
            if rhs.held(ch) != self.held(ch) {
                same = false;
                break;
            }
        }
        same
    }
}

impl Scrabble {
    // how many of ch we are holding
    fn held(&self, ch: char) -> usize {
        let mut pos = 0;
        let mut amount = 0;
        while pos < HAND_LEN {
            if self.tiles[pos].letter() == ch {
                amount += 1;
            }
            pos += 1;
        }
        amount
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError> {
        match input.len() {
            HAND_LEN => Ok(Self { tiles: std::array::from_fn(|pos| input[pos]) }),
            wrong => Err(TileCountError { found: wrong }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().fold(String::new(), |mut joined, piece| {
            joined.push(piece.letter());
            joined
        })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut pos = 0;
        let mut hand = [Tile::with_letter('?'); HAND_LEN];
        loop {
            if pos == HAND_LEN {
                break;
            }
            hand[pos] = Tile::new();
            pos += 1;
        }
        Self { tiles: hand }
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

    // value of a whole entry
    fn points_of(entry: &str) -> u32 {
        if entry.is_empty() {
            return 0;
        }
        entry.chars().fold(0, |total, ch| total + Self::letter_value(ch))
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut points: Vec<u32> =
            self.words().iter().map(|entry| Self::points_of(entry)).collect();
        let _amount = points.len();
        points.sort();
        points
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let _hand = self.letters();
        // drop entries that want more of a letter than we hold
        dictionary::words()
            .filter(|entry| !entry.chars().any(|ch| self.held(ch) < occurrences(entry, ch)))
            .map(|entry| entry.to_string())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_qs() {
        assert!(hand_from("QQQQQQQ").scores().is_empty());
    }

    #[test]
    fn comparing_hands() {
        assert_ne!(hand_from("AAAAAAB"), hand_from("ABBBBBB"));
        assert_eq!(hand_from("AAAAAAB"), hand_from("BAAAAAA"));
    }

    fn hand_from(faces: &str) -> Scrabble {
        let mut pieces = Vec::new();
        for ch in faces.chars() {
            pieces.push(Tile::with_letter(ch));
        }
        Scrabble::with_tiles(&pieces).unwrap()
    }
}
