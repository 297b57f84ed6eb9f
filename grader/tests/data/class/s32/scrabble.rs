//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const N_TILES: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let tiles = std::array::from_fn(|_| Tile::new());
        Scrabble { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let n_tiles = tiles.len();

        if n_tiles != N_TILES {
            return Err(TileCountError { found: n_tiles });
        }

        let tiles = std::array::from_fn(|i| tiles[i]);
        Ok(Scrabble { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut letters = String::new();

        for tile in self.tiles.iter() {
            letters.push(tile.letter());
        }

        letters
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        /*
        Loop over the word list and keep the playable ones.
        The file is alphabetical so no need to sort afterwards.
        */
        let mut playable = Vec::new();

        for word in dictionary::words() {
            if word.len() <= N_TILES && self._can_make(word) {
                playable.push(word.to_string());
            }
        }

        playable
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        /*
        Score every playable word and return them ascending.
        */
        let mut scores = Vec::new();

        for word in self.words() {
            scores.push(Self::_score_word(&word));
        }

        scores.sort();
        scores
    }

    fn _can_make(&self, word: &str) -> bool {
        /*
        Check a word against the rack, using a mask of the tiles already used.

        Args:
            word: uppercase word to check
        Returns:
            true if every letter finds an unused tile
        */
        let mut used = [false; N_TILES];

        'letters: for letter in word.chars() {
            for (idx, tile) in self.tiles.iter().enumerate() {
                if !used[idx] && tile.letter() == letter {
                    used[idx] = true;
                    continue 'letters;
                }
            }
            return false;
        }

        true
    }

    fn _score_word(word: &str) -> u32 {
        /* Sum of the letter values in one word. */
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
        let mut left = self.tiles;
        let mut right = other.tiles;

        // Tile has no ordering, so sort with the letter as the key
        left.sort_by_key(|tile| tile.letter());
        right.sort_by_key(|tile| tile.letter());

        left == right
    }
}
