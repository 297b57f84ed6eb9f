use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    pub fn new() -> Self {
        let tiles = [0, 1, 2, 3, 4, 5, 6].map(|_| Tile::new());
        Self { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // The unwrap is safe in the arm for seven.
        match tiles.len() {
            7 => Ok(Self {
                tiles: tiles.try_into().unwrap(),
            }),
            found => Err(TileCountError { found }),
        }
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect::<String>()
    }

    pub fn words(&self) -> Vec<String> {
        // No letter may be in the word more often than on the rack.
        let rack = self.letters();
        let enough = |word: &str, c| word.matches(c).count() <= rack.matches(c).count();
        dictionary::words()
            .filter(|word| word.chars().all(|c| enough(word, c)))
            .map(str::to_string)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        // Add up each word, then sort the sums.
        let mut sums = Vec::new();
        for word in self.words() {
            sums.push(word.chars().map(Self::letter_value).sum::<u32>());
        }
        sums.sort()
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
    fn eq(&self, other: &Self) -> bool {
        // Cross each of our letters off theirs, and see if any are left.
        let mut theirs = other.letters();
        for letter in self.letters().chars() {
            theirs = theirs.replacen(letter, "", 1);
        }
        theirs.is_empty()
    }
}
