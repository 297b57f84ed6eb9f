//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::BTreeSet;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let sample: Vec<Tile> = (1..=7).map(|_| Tile::new()).collect();
        Self::with_tiles(&sample).expect("1..=7 has seven elements")
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        if found != 7 {
            return Err(TileCountError { found });
        }
        let mut rack = [tiles[0]; 7];
        rack.copy_from_slice(tiles);
        Ok(Self { tiles: rack })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        String::from_iter(self.tiles.map(|t| t.letter()))
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // There are only 2^7 = 128 ways to choose some tiles. A word is playable
        // exactly when its normal form is one of these choices.
        let choices = self.power_set();
        let mut playable = Vec::new();
        for word in dictionary::words().filter(|word| word.len() < 8) {
            if choices.contains(&normal_form(word)) {
                playable.push(word.to_owned());
            }
        }
        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Image of words() under the score map, keeping multiplicities, then sorted.
        let mut image: Vec<u32> = self
            .words()
            .into_iter()
            .map(|word| word.chars().fold(0, |sum, c| sum + Self::letter_value(c)))
            .collect();
        image.sort_unstable();
        image
    }

    /// All selections of tiles, in normal form. Built by induction: every old
    /// selection either takes the next letter or does not.
    fn power_set(&self) -> BTreeSet<Vec<char>> {
        let mut subsets = BTreeSet::from([Vec::new()]);
        for letter in normal_form(&self.letters()) {
            for mut subset in subsets.clone() {
                subset.push(letter);
                subsets.insert(subset);
            }
        }
        subsets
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
        // Same class iff same normal form.
        normal_form(&self.letters()) == normal_form(&other.letters())
    }
}

// The relation is reflexive, symmetric and transitive.
impl Eq for Scrabble {}

/// The letters in increasing order, so that all anagrams share one form.
fn normal_form(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort_unstable();
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn power_set_has_the_right_size() {
        let tiles: Vec<Tile> = "AAABBCD".chars().map(Tile::with_letter).collect();
        let rack = Scrabble::with_tiles(&tiles).unwrap();
        assert_eq!(rack.power_set().len(), 4 * 3 * 2 * 2);
    }
}
