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
        let draw = Tile::new;
        Scrabble {
            tiles: [draw(), draw(), draw(), draw(), draw(), draw(), draw()],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if let Ok(tiles) = tiles.try_into() {
            Ok(Scrabble { tiles })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles.iter().fold(String::new(), |mut so_far, tile| {
            so_far.push(tile.letter());
            so_far
        })
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // With both alphabetised, spelling a word is just finding it as a
        // (possibly discontinuous) subsequence of the rack.
        let rack = alphabetise(&self.letters());
        dictionary::words()
            .filter(|word| word.len() <= rack.len() && embeds(&alphabetise(word), &rack))
            .map(str::to_string)
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Scores are compositional: see `worth`. Ties are all kept.
        let mut worths = self
            .words()
            .iter()
            .map(|word| Self::worth(&alphabetise(word)))
            .collect::<Vec<_>>();
        worths.sort();
        worths
    }

    /// The value of the head plus the worth of the tail.
    fn worth(letters: &[char]) -> u32 {
        match letters {
            [] => 0,
            [head, tail @ ..] => Self::letter_value(*head) + Self::worth(tail),
        }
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
        // Alphabetising neutralises the contrast in order, and nothing else.
        let ours = alphabetise(&self.letters());
        let theirs = alphabetise(&other.letters());
        ours == theirs
    }
}

/// "SYNTAX" becomes [A, N, S, T, X, Y].
fn alphabetise(string: &str) -> Vec<char> {
    let mut segments = string.chars().collect::<Vec<_>>();
    segments.sort();
    segments
}

/// Is `word` a subsequence of `rack`? Adapted from the Haskell version that we
/// wrote in computational semantics. Every call consumes one tile.
fn embeds(word: &[char], rack: &[char]) -> bool {
    match (word, rack) {
        ([], _) => true,
        (_, []) => false,
        ([w, ws @ ..], [r, rs @ ..]) if w == r => embeds(ws, rs),
        (_, [_, rs @ ..]) => embeds(word, rs),
    }
}
