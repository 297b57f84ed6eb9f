//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        rhs.alphabetised() == self.alphabetised()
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

    // A to Z version of the hand, used by ==
    fn alphabetised(&self) -> [char; 7] {
        let mut chars = self.tiles.map(|piece| piece.letter());
        chars.sort_unstable();

        chars
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut totals: Vec<u32> =
            self.words().iter().map(|entry| entry.chars().map(Self::letter_value).sum()).collect();

        // small ones first
        totals.sort_unstable();
        totals
    }

    // takes tiles out of a pool one by one, false if we run short
    fn is_buildable(&self, target: &str) -> bool {
        let mut pool = self.tiles.map(Some);

        target.chars().all(|ch| {
            pool.iter_mut()
                .find(|spot| spot.is_some_and(|piece| piece.letter() == ch))
                .and_then(Option::take)
                .is_some()
        })
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        dictionary::words().filter(|entry| self.is_buildable(entry)).map(String::from).collect()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        // wrong size -> error
        given
            .try_into()
            .map(|hand| Self { tiles: hand })
            .map_err(|_| TileCountError { found: given.len() })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self { tiles: std::array::from_fn(|_| Tile::new()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_q_gives_nothing() {
        assert!(hand_of("QQQQQQQ").scores().is_empty());
    }

    #[test]
    fn different_amounts_differ() {
        assert_ne!(hand_of("AAAAAAB"), hand_of("ABBBBBB"));
    }

    fn hand_of(text: &str) -> Scrabble {
        let pieces: Vec<_> = text.chars().map(Tile::with_letter).collect();
        Scrabble::with_tiles(&pieces).unwrap()
    }
}
