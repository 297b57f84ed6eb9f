//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        self.tiles
            .iter()
            .map(|piece| piece.letter())
            .collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // price up each word, then tidy the list
        let mut points: Vec<u32> = self
            .words()
            .iter()
            .map(|entry| Scrabble::worth(entry))
            .collect();

        points.sort();
        points.dedup();

        points
    }

    /// What one word is worth.
    fn worth(entry: &str) -> u32 {
        entry.chars().fold(0, |acc, ch| acc + Scrabble::letter_value(ch))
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

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(source: &[Tile]) -> Result<Self, TileCountError> {
        match source.len() {
            7 => {
                let mut pos = 0;
                let mut hand = Scrabble::empty_hand();

                while pos < 7 {
                    hand[pos] = source[pos];
                    pos += 1;
                }

                Ok(Scrabble { tiles: hand })
            }
            _ => Err(TileCountError { found: source.len() }),
        }
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = Scrabble::empty_hand();

        for pos in 0..7 {
            hand[pos] = Tile::new();
        }

        Scrabble { tiles: hand }
    }

    /// Placeholder tiles that get overwritten.
    fn empty_hand() -> [Tile; 7] {
        [Tile::with_letter(' '); 7]
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let supply = histogram(&self.letters());
        let mut _skipped = 0;
        let mut playable: Vec<String> = Vec::new();

        for entry in dictionary::words() {
            // can't be played with one hand
            if entry.len() > 7 {
                _skipped += 1;
                continue;
            }

            if covers(&supply, &histogram(entry)) {
                playable.push(entry.to_string());
            }
        }

        playable
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        let theirs = histogram(&rhs.letters());
        let mine = histogram(&self.letters());

        // keep going until something doesn't line up
        let mut same = true;
        let mut pos = 0;
        while same && pos < 26 {
            same = mine[pos] == theirs[pos];
            pos += 1;
        }

        same
    }
}

/// Do we own enough of everything?
fn covers(supply: &[i32; 26], demand: &[i32; 26]) -> bool {
    let mut pos = 0;
    loop {
        if pos == 26 {
            return true;
        }
        if demand[pos] > supply[pos] {
            return false;
        }
        pos += 1;
    }
}

/// Number of tiles across all the bins.
#[allow(dead_code)]
fn bin_total(bins: &[i32; 26]) -> i32 {
    bins.iter().sum()
}

/// Drops each letter into its own bin.
fn histogram(input: &str) -> [i32; 26] {
    let mut bins = [0; 26];
    let _size = input.len();

    input.chars().for_each(|ch| match ch {
        'A'..='Z' => bins[ch as usize - 65] += 1,
        _ => {}
    });

    bins
}
