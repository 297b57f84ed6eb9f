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
            tiles: core::array::from_fn(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(
        tiles: &[Tile],
    ) -> Result<Self, TileCountError> {
        if let Ok(tiles) = tiles.try_into() {
            Ok(Self { tiles })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        dictionary::words()
            .filter(|word| self.is_playable(word))
            .map(|word| word.to_string())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut word_scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();

        word_scores.sort_unstable(); // low to high

        word_scores
    }

    // Takes a tile out for each character; false if one is not there.
    fn is_playable(&self, word: &str) -> bool {
        let mut slots = self.tiles.map(|tile| Some(tile.letter()));
        word.chars().all(|letter| {
            slots
                .iter_mut()
                .find(|slot| **slot == Some(letter))
                .and_then(Option::take)
                .is_some()
        })
    }

    /// Returns the value of a letter from A to Z, and 0 for anything else. (Provided.)
    fn letter_value(letter: char) -> u32 {
        match letter {
            'A' | 'E' | 'I' | 'L' | 'N' | 'O' | 'R' | 'S' | 'T'
            | 'U' => 1,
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
        let (mut left, mut right) = (self.tiles, other.tiles);

        // line both up A-Z
        left.sort_by_key(Tile::letter);
        right.sort_by_key(Tile::letter);

        left == right
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rack(letters: &str) -> Scrabble {
        let tiles: Vec<Tile> =
            letters.chars().map(Tile::with_letter).collect();
        Scrabble::with_tiles(&tiles).unwrap()
    }

    #[test]
    fn eight_tiles_are_refused() {
        let result =
            Scrabble::with_tiles(&[Tile::with_letter('A'); 8]);
        assert_eq!(result, Err(TileCountError { found: 8 }));
    }

    #[test]
    fn repeats_matter_for_equality() {
        assert_eq!(rack("AAAAAAB"), rack("BAAAAAA"));
        assert_ne!(rack("AAAAAAB"), rack("ABBBBBB"));
    }

    #[test]
    fn rack_with_no_words_has_no_scores() {
        assert!(rack("QQQQQQQ").scores().is_empty());
    }
}
