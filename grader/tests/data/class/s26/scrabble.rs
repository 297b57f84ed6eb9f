//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // The conversion only succeeds when the slice has exactly seven items.
        tiles
            .try_into()
            .map(|tiles| Self { tiles })
            .map_err(|_| TileCountError { found: tiles.len() })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // The list is already sorted and unique, and filtering preserves both.
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Map each word to the sum of its letter values, then sort ascending.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort_unstable();
        scores
    }

    /// Whether every letter of `word` can claim a tile of its own.
    fn can_spell(&self, word: &str) -> bool {
        let mut slots = self.tiles.map(Some);
        word.chars().all(|letter| {
            slots
                .iter_mut()
                .find(|slot| slot.is_some_and(|tile| tile.letter() == letter))
                .and_then(Option::take)
                .is_some()
        })
    }

    /// The rack in alphabetical order, so two racks can be compared directly.
    fn sorted_letters(&self) -> [char; 7] {
        let mut letters = self.tiles.map(|tile| tile.letter());
        letters.sort_unstable();
        letters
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
    fn eq(&self, other: &Self) -> bool {
        self.sorted_letters() == other.sorted_letters()
    }
}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rack(letters: &str) -> Scrabble {
        let tiles: Vec<_> = letters.chars().map(Tile::with_letter).collect();
        Scrabble::with_tiles(&tiles).unwrap()
    }

    #[test]
    fn it_respects_duplicates() {
        assert_ne!(rack("AAAAAAB"), rack("ABBBBBB"));
    }

    #[test]
    fn it_handles_no_words() {
        assert!(rack("QQQQQQQ").scores().is_empty());
    }
}
