//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

const HAND_LEN: usize = 7;

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let mut pool = rhs.tiles.to_vec();

        for piece in self.tiles {
            for p in 0..pool.len() {
                // a match leaves the pool
                if pool[p] == piece { pool.swap_remove(p); break; }
            }
        }

        // an empty pool means everything matched
        pool.is_empty()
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

    // Adds up the letters in an entry.
    fn points_for(entry: &str) -> u32 {
        let mut sum = 0;
        for ch in entry.chars() { sum += Self::letter_value(ch); }
        sum
    }

    // True if the entry can be made. A bitmask remembers which tiles are gone.
    fn is_playable(&self, entry: &str) -> bool {
        let mut mask: u8 = 0b0000_0000;

        for ch in entry.chars() {
            let old_mask = mask;

            for p in 0..HAND_LEN {
                if mask & (1 << p) == 0
                    && self.tiles[p].letter() == ch
                {
                    mask |= 1 << p;
                    break;
                }
            }

            // unchanged mask: this letter is missing
            if mask == old_mask { return false; }
        }

        true
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(given: &[Tile]) -> Result<Self, TileCountError> {
        let mut hand = [Tile::with_letter('?'); HAND_LEN];

        if given.len() != HAND_LEN {
            return Err(TileCountError {
                found: given.len(),
            });
        }
        for (p, piece) in given.iter().enumerate() { hand[p] = *piece; }

        Ok(Scrabble { tiles: hand })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::with_letter('?'); HAND_LEN];
        for place in &mut hand { *place = Tile::new(); }

        Scrabble { tiles: hand }
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut ranked: Vec<u32> = Vec::new();
        for entry in self.words() {
            let mut at = 0;
            let points = Self::points_for(&entry);

            // insertion sort as we go
            while at < ranked.len() && ranked[at] < points { at += 1; }
            ranked.insert(at, points);
        }

        ranked
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut found = Vec::new();
        for entry in dictionary::words() {
            // only playable entries go in the result
            if self.is_playable(entry) { found.push(entry.into()); }
        }

        found
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::with_capacity(HAND_LEN);
        for piece in self.tiles.iter() { text.push(piece.letter()); }

        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seven_identical_tiles() {
        let hand = Scrabble::with_tiles(&[Tile::with_letter('A'); 7])
            .unwrap();

        assert_eq!(hand.scores(), vec![2]);
        assert_eq!(hand.words(), vec!["AA"]);
    }
}
