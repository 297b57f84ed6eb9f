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
            tiles: [(); 7].map(|()| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match *tiles {
            [a, b, c, d, e, f, g] => Ok(Self {
                tiles: [a, b, c, d, e, f, g],
            }),
            _ => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // [w | w <- dictionary, w is a sub-multiset of the rack]
        let rack = self.letters();
        dictionary::words()
            .filter(|w| is_sub_multiset(w, &rack))
            .map(String::from)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // sort . map (sum . map value), except that sort works in place here
        let score = |w: &String| w.chars().map(Self::letter_value).sum();
        let mut xs: Vec<u32> = self.words().iter().map(score).collect();
        xs.sort();
        xs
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
        // Both have size 7, so inclusion one way already gives equality.
        is_sub_multiset(&self.letters(), &other.letters())
    }
}

/// Removes the first occurrence of `x`, or gives `None` if there is none.
fn delete(mut xs: String, x: char) -> Option<String> {
    let i = xs.find(x)?;
    xs.remove(i);
    Some(xs)
}

/// Deletes each of `xs` from `ys` in turn (`try_fold` is foldM in Maybe).
fn is_sub_multiset(xs: &str, ys: &str) -> bool {
    xs.chars().try_fold(ys.to_owned(), delete).is_some()
}
