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
        let slots = [0; 7];

        Scrabble {
            tiles: slots.map(|_| Tile::new()),
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(picked: &[Tile]) -> Result<Self, TileCountError> {
        // Only a slice of seven fits into the array.
        let hand = <[Tile; 7]>::try_from(picked).map_err(|_| TileCountError {
            found: picked.len(),
        })?;

        Ok(Scrabble { tiles: hand })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let pieces: Vec<String> = self
            .tiles
            .iter()
            .map(|tile| tile.letter().to_string())
            .collect();

        pieces.join("")
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Begin with every word, then weed out any that is longer than the
        // rack or wants more copies of some letter than we are holding.
        let mut survivors: Vec<&str> = dictionary::words().collect();
        survivors.retain(|entry| entry.len() <= 7);
        let in_hand = self.letters();
        for target in 'A'..='Z' {
            let available = in_hand.chars().filter(|ch| *ch == target).count();
            survivors.retain(|entry| {
                entry.chars().filter(|ch| *ch == target).count() <= available
            });
        }
        survivors
            .iter()
            .map(|entry| entry.to_string())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Pair each word with its points, sort, and hand back just the points.
        let mut scored: Vec<(String, u32)> = Vec::new();
        for entry in self.words() {
            let points = entry
                .chars()
                .map(Self::letter_value)
                .sum::<u32>();
            scored.push((entry, points));
        }
        scored.sort();
        scored.iter().map(|pair| pair.1).collect()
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
    fn eq(&self, that: &Self) -> bool {
        let mut ours = self.tiles;
        let mut theirs = that.tiles;

        ours.sort_by_key(|tile| tile.letter());
        theirs.sort_by_key(|tile| tile.letter());

        // In alphabetical order they have to agree at every position.
        (0..7).all(|pos| ours[pos] == theirs[pos])
    }
}
