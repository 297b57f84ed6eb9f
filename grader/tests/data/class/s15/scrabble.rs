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
        match tiles.try_into() {
            Ok(tiles) => Ok(Self { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // The dictionary is already sorted and distinct, and filtering preserves both.
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self.words().iter().map(|w| Self::score_of(w)).collect();
        scores.sort_unstable();
        scores
    }

    /// Whether the rack has at least as many of each letter as `word` does.
    fn can_spell(&self, word: &str) -> bool {
        word.chars()
            .all(|letter| self.count_of(letter) >= word.matches(letter).count())
    }

    /// The number of tiles showing `letter`.
    fn count_of(&self, letter: char) -> usize {
        self.tiles.iter().filter(|t| t.letter() == letter).count()
    }

    /// The sum of the letter values in `word`.
    fn score_of(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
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
        // Both racks have seven tiles, so checking one direction is sufficient.
        self.tiles
            .iter()
            .map(Tile::letter)
            .all(|letter| self.count_of(letter) == other.count_of(letter))
    }
}

impl Eq for Scrabble {}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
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
    fn should_not_be_equal_when_counts_differ() {
        assert_ne!(rack("AAAAAAB"), rack("ABBBBBB"));
    }

    #[test]
    fn should_be_empty_when_nothing_can_be_spelled() {
        assert!(rack("QQQQQQQ").scores().is_empty());
    }
}
