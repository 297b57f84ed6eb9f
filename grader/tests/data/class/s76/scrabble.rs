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
        let tiles = core::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let Ok(tiles) = tiles.try_into() else {
            return Err(TileCountError { found: tiles.len() });
        };
        Ok(Self { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.map(|tile| tile.letter()).iter().collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let letters = self.letters();
        dictionary::words()
            .filter(|word| Self::spells(&letters, word))
            .map(|word| word.to_owned())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Fold each word down to its value.
        let mut scores = self
            .words()
            .into_iter()
            .map(|word| word.chars().fold(0, |sum, c| sum + Self::letter_value(c)))
            .collect::<Vec<_>>();
        scores.sort();
        scores
    }

    /// Whether `pool` has the letters for `word`. Works by recursion: the empty word can
    /// always be spelt; otherwise cut the first letter out of the pool and spell the rest.
    fn spells(pool: &str, word: &str) -> bool {
        let mut rest = word.chars();
        let Some(first) = rest.next() else {
            return true;
        };
        pool.split_once(first)
            .is_some_and(|(left, right)| Self::spells(&[left, right].concat(), rest.as_str()))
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
        // The racks are the same size, so one spells the other only if they are anagrams.
        Self::spells(&self.letters(), &other.letters())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rack(letters: &str) -> Scrabble {
        let tiles: Vec<Tile> = letters.chars().map(Tile::with_letter).collect();
        Scrabble::with_tiles(&tiles).unwrap()
    }

    #[test]
    fn counts_matter() {
        assert_ne!(rack("AAAAAAB"), rack("ABBBBBB"));
    }

    #[test]
    fn no_words() {
        assert!(rack("QQQQQQQ").words().is_empty());
    }
}
